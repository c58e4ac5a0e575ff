// Calls the module's exports with no loader, as a host in any language would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync("package/form.wasm"));
const faults = JSON.parse(Buffer.from(WebAssembly.Module.customSections(module, "formc.faults")[0]));
const { exports: game } = new WebAssembly.Instance(module);
const buffer = Buffer.from(game.memory.buffer, game.buffer.value, game.buffer_size.value);

// Values are spelled in hexadecimal: little-endian, and a fixed in 65,536ths.
const put = (...values) => buffer.write(values.join(""), "hex");
const left = (...values) => assert.equal(buffer.toString("hex", 0, values.join("").length / 2), values.join(""));
const int = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer).toString("hex");
const fixed = (...numbers) => Buffer.from(BigInt64Array.from(numbers, (x) => BigInt(x * 65536)).buffer).toString("hex");
const input = (move = 0, aim = 0.25, flags = "0000") => int(move) + fixed(aim) + flags;
const idle = input() + input();

function hash() {
  game.hash(game.canonical());
  return buffer.toString("hex", 0, 32);
}

function report(of, number) {
  const { kind, file, line, message } = faults[number - 1];
  assert(message);
  console.log(`${of} ${kind} ${file} ${line} ${game.tick()}`);
}

assert.equal(game.step(put(idle)), 2);
game.reset(put(int(-1, -1, 10), "00"));
console.log(`seed ${hash()}`);
assert.equal(game.reset(put(int(7, 0, 20), "00")), 0);
assert.deepEqual([game.effects(), game.effect(0), game.effect(1)], [1, 1, -1]);
game.setup();
left(int(20), "00");
console.log(`start ${hash()}`);

const order = int(0) + fixed(0.5, -1) + int(2, 1, 2);
assert.equal(game.step(put(input(1), input(0, -1.5), int(0, 1), order, int(5))), 0);
game.effect(0);
left(int(0, 1));
game.input();
left(input(1), input(0, -1.5));
game.step(put(idle));
game["var.last"]();
left(order);
game["var.floor_plan"]();
left(int(0, 1, 0, 0, 0, 5));
game.ages();
left(int(2, 2, -1));
assert.deepEqual([game.tick(), game["count.Guard"](), game["find.Guard"](1), game["find.Guard"](2)], [2, 1, 0, -1]);
game["read.Guard"](0);
left(int(1, 9), fixed(0.5, -1, 3), int(1, -3), int(1, 1, -1));
const snapshot = Buffer.from(buffer.subarray(0, game.save()));
const memento = Buffer.from(buffer.subarray(0, game.canonical()));
const traded = hash();
console.log(`trade ${traded} ${game.checksum(game.canonical()) >>> 0} ${snapshot.length}`);

game.scene(1);
left(int(0, 4, 0, -1, 3), Buffer.from("hud").toString("hex"));
game.step(put(idle, int(0, 0), order, int(5)));
game.patch(1);
left(int(0, 1, 8), Buffer.from("hud/hint").toString("hex"), int(1));
game.scene(2);
left(int(-1));
assert.equal(game.step(put(input(2), input())), 2);
for (const [at, status] of [[0, 3], [5, 4], [8, 5], [50, 6]]) {
  snapshot.copy(buffer);
  buffer[at] ^= 64;
  assert.equal(game.restore(snapshot.length), status);
}
game.step(put(input(0, 0, "0100"), input()));
game.scene(0);
report("view", buffer.readInt32LE());
assert.deepEqual([game.step(put(input(0, 0, "0001"), input())), game.save()], [1, 0]);
report("rules", game.faulted());

game.resume(memento.copy(buffer));
assert.equal(hash(), traded);
game.restore(snapshot.copy(buffer));
assert.deepEqual([game.step(put(idle, int(1, 0))), game.finished()], [0, 1]);
console.log(`end ${hash()}`);
