/** A copy of a game's state that stays in this process. See `Game.remember`. */
export interface Memento {
  readonly opaque: unique symbol;
}

/** One running Form. Instances are independent, and whatever is read from one is a copy. */
export interface Game {
  /** Starts again, just as a new instance would. */
  reset(seed?: Seed, setup?: Partial<Setup>): Fault | null;
  /** Runs one tick. A player or a field left out of the inputs has its default. */
  step(inputs?: readonly Partial<Input>[], events?: readonly HostEvent[]): Fault | null;

  /** What ended the run. The Form takes no step until it is reset or restored. */
  get fault(): Fault | null;
  /** What the last step or reset emitted, in order. */
  get effects(): Effect[];
  /** Whether the Form's chart has reached a final state at its root. */
  get finished(): boolean;
  /** How many ticks have finished. */
  get tick(): number;
  get setup(): Setup;
  /** Each player's input in the last tick. */
  get inputs(): Input[];
  readonly vars: Vars;
  readonly entities: Entities;
  /** The active states, in document order. */
  get states(): State[];
  /** Each state's age, which is 0 while it is inactive. */
  get ages(): Record<State, number>;

  /** Builds what the Form's view shows to a player, 0 unless given. Any other viewer is refused. */
  scene(viewer?: number): Scene;
  /** Like `scene`, but gives only what differs from the last scene that either built, for any viewer. */
  patch(viewer?: number): ScenePatch;

  /** Gives a snapshot: a view of the buffer if that is long enough, else a new array. Refused after a fault. */
  save(buffer?: Uint8Array): Uint8Array;
  /** Continues from a snapshot that any target saved. */
  restore(snapshot: Uint8Array): void;
  /** Like `save`, but several times faster. Given an earlier memento, it writes over that one and gives it. */
  remember(memento?: Memento): Memento;
  /** Like `restore`, for a memento of any game of this Form. */
  rewind(memento: Memento): void;
  /** The state's SHA-256, in hexadecimal. Refused after a fault. */
  hash(): string;
  /** A fast, unsigned 32-bit checksum of the state. Refused after a fault. */
  checksum(): number;
}

/** Each read gives a fresh value with every field at its default. */
export interface Defaults {
  readonly setup: Setup;
  readonly input: Input;
  readonly structs: Structs;
}
