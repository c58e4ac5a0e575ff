import { createCore } from "./core.js";
import { Instance, defaultsOf, enumsOf } from "./runtime.js";

export { Refusal } from "./runtime.js";

const schema = SCHEMA;

export const rate = RATE;
export const players = schema.players;
export const defaults = defaultsOf(schema);
export const enums = enumsOf(schema);

export class Game extends Instance {
  constructor(seed, setup) {
    super(schema, createCore(), seed, setup);
  }
}
