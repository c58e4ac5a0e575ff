/** A `vec2`, an `ivec2` or an `fvec2`. */
export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

/** `"#rrggbbaa"`. An input may leave out the alpha. */
export type Color = `#${string}`;

/** An entity's id, or null for `none`. */
export type Ref = number | null;

/** An integer from 0 to 2^64 - 1: a safe number, a bigint or decimal text. */
export type Seed = number | bigint | string;

/** What ended a run or failed one scene, and where in the Form's source. */
export interface Fault {
  readonly kind: FaultKind;
  readonly tick: number;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** A copy of an entity as it was when it was read. */
export interface Entity<Fields, States extends string> {
  id: number;
  fields: Fields;
  /** The active states, in document order. */
  states: States[];
  /** Each state's age, which is 0 while it is inactive. */
  ages: Record<States, number>;
}

/** The entities of one kind, in spawn order. */
export interface Population<T> extends Iterable<T> {
  readonly size: number;
  /** Finds the entity that a ref points to, if it is alive and of this kind. */
  get(id: Ref): T | undefined;
}
