// Uses the floats of tank.form as a host would, beside a package with the JavaScript API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, Refusal } from "./index.js";

test("floats cross exactly", () => {
  const game = new Game();
  const [readings, aim] = [[-Number.MAX_VALUE], { x: -1, y: 0.3 }];
  game.step([{ flow: 0.1, aim }], [{ type: "Drop", args: { probe: { readings } } }]);
  assert.deepEqual([game.setup.depth, game.vars.level], [3.14159265358979, 0.1]);
  assert.deepEqual(game.vars.last, { at: { x: 0.1, y: -2, z: 1e-300 }, readings });
  assert.deepEqual([...game.entities.Bubble][0].fields.sizes, [0.1, 5e-324]);
  assert.deepEqual(game.effects, [{ type: "Splash", args: { root: Math.sqrt(0.1) } }]);
  assert.deepEqual(game.scene().nodes[0].components, { Gauge: { level: 0.1, marks: [aim] } });
});

test("only finite numbers in range are taken", () => {
  const game = new Game();
  for (const input of [{ flow: NaN }, { flow: -Infinity }, { flow: "1" }, { aim: { x: 0, y: 1 + Number.EPSILON } }]) {
    assert.throws(() => game.step([input]), Refusal);
  }
  game.step([{ flow: -0 }]);
  assert.equal(game.vars.level, 0);
});
