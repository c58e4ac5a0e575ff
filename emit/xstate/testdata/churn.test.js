import assert from "node:assert/strict";
import { Game } from "./index.js";

const game = new Game();

function heapAfter(ticks) {
  for (let i = 0; i < ticks; i++) assert.equal(game.step(), null);
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const warm = heapAfter(5_000);
const growth = heapAfter(100_000) - warm;
assert.ok(growth < 1_000_000, `the heap grew by ${growth} bytes`);
