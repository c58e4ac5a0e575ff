/** Thrown for an input or a snapshot that the Form cannot take. Nothing has changed. */
export declare class Refusal extends Error {
  readonly reason: "bad-input" | "not-snapshot" | "other-version" | "other-layout" | "damaged" | "faulted";
}

export declare class Game {
  /** Starts the Form. The seed is 0 and the setup has its defaults unless given. See `fault`. */
  constructor(seed?: Seed, setup?: Partial<Setup>);
}

/** Ticks a second. */
export declare const rate: number;
export declare const players: number;
export declare const defaults: Defaults;
/** Each enum's members, in order. */
export declare const enums: Enums;
