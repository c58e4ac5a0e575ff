import assert from "node:assert/strict";
import { Game, defaults, entityMachines, machine, snapshotOf } from "./index.js";

const game = new Game();
assert.equal(game.step([{}], [{ type: "hasOwnProperty", args: { toString: 5 } }]), null);
assert.deepEqual([game.vars.step, game.vars.arguments, game.vars.hash], [5, 1, "constructor"]);
assert.deepEqual(game.states, ["constructor", "isPrototypeOf"]);
assert.deepEqual(snapshotOf(machine, game).value, { constructor$: "isPrototypeOf$" });
assert.deepEqual(game.effects, [{ type: "Effect", args: { type: "toString" } }]);
assert.throws(() => game.step([], [{ type: "hasOwnProperty", args: {} }]), /toString must be an integer/);

const [entity] = game.entities.Uint8Array;
assert.deepEqual([entity.id, entity.fields.id], [1, 7]);
assert.ok(snapshotOf(entityMachines.Uint8Array, entity).matches("toLocaleString$.value.__defineGetter__$"));

const input = defaults.input;
input.__proto__.__proto__ = 9;
input.__proto__.valueOf.__proto__ = true;
game.restore(game.save());
game.step([input]);
assert.equal(
  JSON.stringify(game.inputs),
  '[{"constructor":false,"__proto__":{"__proto__":9,"valueOf":{"constructor":false,"__proto__":true,"été":false},"new":false}}]',
);
