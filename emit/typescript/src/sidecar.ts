// What the recorder and the session share. Each is a program beside the rules, which asks for errands on a game.

import type { createCore } from "./core.js";
import { checkStatus, cores, refuse } from "./runtime.js";
import { schema } from "./schema.js";

const BAD_INPUT = 2;

interface Sidecar {
  bytes: Uint8Array;
  subject(): number;
  size(): number;
  answer(size: number): void;
}

export function coreOf(game: object) {
  return (cores.get(game) ?? refuse("game", "a Game of this Form")) as ReturnType<typeof createCore>;
}

/** Runs the errand that a sidecar has asked for, and gives it the answer. */
export function attend(sidecar: Sidecar, game: ReturnType<typeof createCore>): void {
  const size = sidecar.size();
  game.bytes.set(sidecar.bytes.subarray(0, size));
  const length = game.attend(sidecar.subject(), size);
  sidecar.bytes.set(game.bytes.subarray(0, length));
  sidecar.answer(length);
}

/** Writes the arguments of a call, and gives their length. */
export function put(sidecar: Sidecar, bytes: ArrayLike<number>): number {
  if (bytes.length > sidecar.bytes.length) accept(BAD_INPUT);
  sidecar.bytes.set(bytes);
  return bytes.length;
}

export function accept(status: number): number {
  checkStatus(schema, status);
  return status;
}
