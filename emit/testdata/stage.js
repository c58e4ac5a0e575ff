// Reads the scenes of stage.form as a host would, beside a package with the JavaScript API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, Refusal } from "./index.js";

const label = 'é "1"/🐦';
const keys = (nodes) => Array.from(nodes, (node) => node.key);
const unchanged = { fault: null, removed: [], added: [], changed: [] };

function hatched() {
  const game = new Game();
  game.step([], [{ type: "Hatch" }, { type: "Hatch" }]);
  return game;
}

test("the tree can be walked", () => {
  const scene = hatched().scene(1);
  const all = [...scene];
  assert.deepEqual(keys(all), ["hud", label, "", "edge", "#1", "#2"]);
  assert.deepEqual([keys(scene.nodes), keys(all[0].children)], [["hud", "#1", "#2"], [label, "edge"]]);
  [null, 0, 1, 0, null, null].forEach((parent, i) => {
    assert.deepEqual([all[i].index, all[i].parent, all[i].parentPath], [i, parent, all[parent]?.path ?? null]);
  });
  assert.equal(scene.find(`hud/${label}/`), all[2]);
  assert.equal(scene.find("edge"), undefined);
  assert.deepEqual(JSON.parse(JSON.stringify(scene)), { fault: null, nodes: scene.nodes });
});

test("components are typed", () => {
  const [hud, text, empty, edge, , bird] = Array.from(hatched().scene(), (node) => node.components);
  assert.deepEqual(hud.Transform.at, { x: 1, y: -0.5, z: 0 });
  assert.deepEqual([text.Text.text, text.Text.align], ['«2» "\\ €🐦\n', "center"]);
  assert.deepEqual(empty, { Path: {} });
  assert.deepEqual(edge.Polygon, { points: [{ x: 0, y: 1 }, { x: -2, y: 0.5 }], color: "#ff880080", outline: 0, closed: true });
  const at = { x: 0, y: 0 };
  assert.deepEqual(bird, {
    Circle: { radius: 1, color: "#ffffffff", outline: 0 },
    Bird: { own: 2, name: "Zoë", moods: { tame: 1, wild: -2.5 }, seen: [[false, true]], perch: { at: { x: 3, y: -4 }, marks: [] } },
    Mood: { mood: "wild", perches: [{ at, marks: [7, 8] }, { at, marks: [] }], weight: 9 },
  });
});

test("patches", () => {
  const game = hatched();
  assert.equal(game.patch(1).added.length, 6);
  assert.deepEqual(game.patch(1), unchanged);
  game.step([], [{ type: "Fly" }, { type: "Hatch" }]);
  const patch = game.patch(1);
  const nodes = Array.from(game.scene(1), ({ children, ...node }) => node);
  assert.deepEqual(patch, { fault: null, removed: ["#1"], added: [nodes[5]], changed: [nodes[1]] });
});

test("a fault of the view fails only that call", () => {
  const game = hatched();
  game.scene();
  for (const [trouble, kind, line] of [["divide", "divide-by-zero", 43], ["repeat", "duplicate-key", 48]]) {
    game.step([{ trouble }]);
    const { fault, nodes } = game.scene();
    assert.deepEqual(fault, { kind, tick: game.tick, file: "stage.form", line, message: fault.message });
    assert.deepEqual([nodes, game.patch(), game.fault], [[], { ...unchanged, fault }, null]);
  }
  game.step();
  assert.deepEqual(game.patch(), unchanged);
  const fault = game.step([{ trouble: "crash" }]);
  assert.deepEqual([fault.kind, game.scene().fault], ["assert", fault]);
});

test("an unknown viewer is refused", () => {
  const game = hatched();
  for (const viewer of [-1, 2, 2 ** 32, 0.5, "0", null]) {
    assert.throws(() => game.scene(viewer), Refusal);
    assert.throws(() => game.patch(viewer), Refusal);
  }
});
