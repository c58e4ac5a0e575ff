// Uses shop.form as a host would, beside any package with the JavaScript API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, Refusal, defaults, enums, players, rate } from "./index.js";

const buy = { type: "Buy", sender: 1, args: { order: { item: "sword", count: 4 } } };

function steps(game, count) {
  for (let i = 0; i < count; i++) assert.equal(game.step(), null);
  return game;
}

test("constants and defaults", () => {
  assert.deepEqual([rate, players, enums.Item], [30, 2, ["sword", "shield"]]);
  assert.deepEqual(defaults.setup, { gold: 50, doomed: false });
  assert.deepEqual(defaults.structs.Order, { item: "shield", count: 2 });
  assert.notEqual(defaults.input, defaults.input);
  assert.deepEqual(new Game().inputs, [defaults.input, defaults.input]);
  assert.deepEqual(new Game(0, { gold: 7 }).setup, { gold: 7, doomed: false });
});

test("inputs read back, rounded to nearest", () => {
  const game = new Game();
  const input = { aim: { x: -0.5, y: 1 }, speed: 4, tint: "#ff880080", picks: ["shield"], crash: false };
  Object.assign(input, { held: { sword: true, shield: false }, pad: [[1, 2], [3, 4]] });
  game.step([input, { aim: { x: -1.5 / 65536, y: -0.1 / 65536 }, tint: "#A0B0C0" }]);
  assert.deepEqual(game.inputs, [input, { ...defaults.input, aim: { x: -2 / 65536, y: 0 }, tint: "#a0b0c0ff" }]);
  assert.ok(Object.is(game.vars.debt, 0));
});

test("an input may read the game while it is being taken", () => {
  const game = new Game(0, { gold: 3 });
  game.step([{ aim: { x: 1, y: 1 }, get speed() { return game.vars.gold; } }]);
  assert.deepEqual(game.inputs[0], { ...defaults.input, aim: { x: 1, y: 1 }, speed: 3 });
});

test("host events, effects, vars, entities and states", () => {
  const game = new Game();
  game.step([], [buy]);
  assert.deepEqual(game.effects, [{ type: "Sold", args: { item: "sword", to: 1, text: '</script> "é" ${x} \\' } }]);
  assert.deepEqual({ ...game.vars }, { gold: 46, debt: 0, last: 1, notes: [3], floor_plan: [[0, 0, 0], [0, 0, 7]] });
  steps(game, 2);
  const crate = { id: 1, fields: { item: "sword" }, states: ["Fresh"], ages: { Fresh: 2, Gone: 0 } };
  assert.deepEqual([[...game.entities.Crate], game.entities.Crate.get(game.vars.last)], [[crate], crate]);
  assert.deepEqual([game.tick, game.effects, game.states, game.ages.Evening], [3, [], ["Open", "Evening"], 1]);
  for (const id of [null, 0, 2, 1.5, "1", 2 ** 32 + 1]) assert.equal(game.entities.Crate.get(id), undefined);
  assert.equal(steps(game, 3).entities.Crate.size, 0);
  game.step([], [{ type: "Close" }]);
  assert.deepEqual([game.finished, game.states], [true, ["Closed"]]);
});

test("what the Form cannot take is refused, and changes nothing", () => {
  const game = new Game();
  game.step([], [buy]);
  const [hash, effects, snapshot] = [game.hash(), game.effects, game.save()];
  const inputs = [
    null, 3, [], { sped: 1 }, { speed: 4.1 }, { speed: NaN }, { speed: "1" }, { speed: 1n }, { speed: 2 ** 48 }, { crash: 1 },
    { aim: { x: 0 } }, { tint: "red" }, { picks: ["axe"] }, { picks: ["sword", "sword", "sword"] }, { picks: "sword" },
    { pad: [[1, 2]] }, { pad: [[1, 2], [3, 0.5]] }, { pad: [[1, 2], [3, 2 ** 32]] }, { pad: [[1, 2], [3, Infinity]] },
  ];
  const events = [null, {}, { type: "Sold" }, { type: "Buy" }, { ...buy, sender: 2 }, { ...buy, from: 1 }];
  const seeds = [-1, 0.5, NaN, 2 ** 53, -1n, 2n ** 64n, "", "0x10", null, [1]];
  const snapshots = [[...snapshot], new Uint8Array(0), snapshot.subarray(0, 60), snapshot.map((b, i) => b ^ (i === 70))];
  const calls = [
    ...inputs.map((input) => () => game.step([input])),
    ...events.map((event) => () => game.step([], [event])),
    ...seeds.map((seed) => () => game.reset(seed)),
    ...snapshots.map((bytes) => () => game.restore(bytes)),
    () => game.step({}),
    () => game.step([{}, {}, {}]),
    () => game.step([], Array(4097).fill({ type: "Close" })),
    () => game.reset(0, { gold: 1001 }),
    () => game.save([]),
  ];
  for (const call of calls) assert.throws(call, Refusal);
  assert.throws(() => game.step([{}, { aim: { x: 2, y: 0 } }]), /inputs\[1\].aim.x must be a number from -1 to 1/);
  const long = new Uint8Array(1 << 24);
  assert.throws(() => game.restore(long), /not a snapshot/);
  long.set(snapshot);
  assert.throws(() => game.restore(long), /damaged/);
  assert.deepEqual([game.hash(), game.effects], [hash, effects]);
});

test("a seed has 64 bits, however it is given", () => {
  const hash = (seed) => new Game(seed).hash();
  assert.equal(hash(2 ** 53 - 1), hash(2n ** 53n - 1n));
  assert.equal(hash("18446744073709551615"), hash(2n ** 64n - 1n));
  assert.notEqual(hash(2n ** 64n - 2n), hash(2n ** 64n - 1n));
  assert.notEqual(hash(2 ** 32), hash(0));
});

test("a fault is a value, until a restore or a reset", () => {
  const game = steps(new Game(), 2);
  const snapshot = game.save();
  const fault = { kind: "divide-by-zero", tick: 2, file: "shop.form", line: 61, message: "division by zero" };
  assert.deepEqual([game.step([{ crash: true }], [buy]), game.step(), game.fault, game.effects], [fault, fault, fault, []]);
  for (const call of ["save", "hash", "checksum"]) assert.throws(() => game[call](), Refusal);
  game.restore(snapshot);
  assert.deepEqual([game.fault, game.step()], [null, null]);
  assert.equal(game.reset(0, { doomed: true }).kind, "assert");
  assert.equal(new Game(0, { doomed: true }).fault.kind, "assert");
  assert.deepEqual([game.reset(5), game.hash()], [null, new Game(5).hash()]);
});

test("a snapshot continues in the middle of history, on an instance with another past", async () => {
  const [game, other] = [steps(new Game(1), 3), new Game(2)];
  other.step([], [buy]);
  game.step([{}, { held: { sword: true, shield: false } }], [buy]);
  const buffer = new Uint8Array(4096);
  const snapshot = game.save(buffer);
  assert.equal(snapshot.buffer, buffer.buffer);
  assert.deepEqual(game.save(new Uint8Array(1)), snapshot);
  const { createHash } = await import("node:crypto");
  assert.equal(game.hash(), createHash("sha256").update(snapshot.subarray(48)).digest("hex"));
  assert.equal(game.checksum(), new DataView(buffer.buffer).getUint32(44, true));
  other.restore(snapshot);
  assert.deepEqual(steps(other, 3).states, ["Open", "Evening"]);
  assert.deepEqual(game.states, ["Lunch"]);
  assert.equal(steps(game, 3).hash(), other.hash());
});

test("a memento holds the whole state, and cannot be forged", () => {
  const [game, other] = [steps(new Game(1), 3), new Game(2)];
  const memento = other.remember();
  game.step([{}, { held: { sword: true, shield: false } }], [buy]);
  assert.equal(game.remember(memento), memento);
  const later = steps(game, 3).hash();
  assert.ok(game.step([{ crash: true }], [buy]));
  for (const call of [() => game.remember(memento), () => other.rewind({}), () => other.rewind(other.save()), () => other.remember(7)]) {
    assert.throws(call, Refusal);
  }
  for (const each of [game, other]) {
    each.rewind(memento);
    assert.equal(steps(each, 3).hash(), later);
  }
});
