// The types of runtime.js, which is the Wasm target's own file of that name. The Go package adds it to this folder.

import type { Schema, Type, Value } from "../../../javascript/js/schema.js";

export type { Schema, Type, Value };
export type Fields = Record<string, Value>;

export interface Fault {
  kind: string;
  tick: number;
  file: string;
  line: number;
  message: string;
}

export interface Effect {
  type: string;
  args: Fields;
}

export interface HostEvent {
  type: string;
  sender?: number;
  args?: Fields;
}

export interface Entity {
  id: number;
  fields: Fields;
  states: string[];
  ages: Record<string, number>;
}

export interface Population extends Iterable<Entity> {
  readonly size: number;
  get(id: number): Entity | undefined;
}

/** A module's exports, as docs/targets/wasm.md lists them, and its buffer. */
export type Core = { bytes: Uint8Array } & Record<
  "step" | "scene" | "save" | "canonical" | "hash",
  (argument?: number) => number
>;

export interface Host {
  putStep(inputs: readonly Fields[], events: readonly HostEvent[]): number;
  outcome(status: number): Fault | null;
  faultAt(number: number): Fault | null;
  entity(kind: number, number: number): Entity;
}

export declare class Refusal extends Error {}

export interface Reader {
  at: number;
  readInt(): number;
  read(type: number): Value;
}

export interface Writer {
  bytes: number[];
  writeInt(n: number): void;
  write(type: number, value: Value, path: string, partial?: boolean): void;
}

export declare function createReader(schema: Schema, view: DataView): Reader;
export declare function createWriter(schema: Schema): Writer;
export declare function createHost(schema: Schema, core: Core): Host;
export declare function initial(schema: Schema, type: number, declared?: unknown): Value;

/** The `Game` of docs/targets/xstate.md. */
export declare class Instance {
  constructor(schema: Schema, core: Core, seed?: string | number, setup?: Fields);
  reset(seed?: string | number, setup?: Fields): Fault | null;
  step(inputs?: readonly Fields[], events?: readonly HostEvent[]): Fault | null;
  restore(snapshot: Uint8Array): void;
  save(buffer?: Uint8Array): Uint8Array;
  hash(): string;
  checksum(): number;
  readonly fault: Fault | null;
  readonly effects: Effect[];
  readonly finished: boolean;
  readonly tick: number;
  readonly setup: Fields;
  readonly inputs: Fields[];
  readonly vars: Fields;
  readonly entities: Record<string, Population>;
  readonly states: string[];
  readonly ages: Record<string, number>;
}
