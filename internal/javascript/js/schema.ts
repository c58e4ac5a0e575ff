/** A value as the typed API has it. Its type is known only from the schema. */
export type Value = any;

export type RefusalReason = "bad-input" | "not-snapshot" | "other-version" | "other-layout" | "damaged" | "faulted";

export type Type =
  | { is: "bool" }
  | { is: "color" | "string" | "text" | "ref" }
  | { is: "int" | "fixed" | "float"; min: number; max: number }
  | { is: "enum"; members: string[] }
  | { is: "array" | "list"; length: number; of: number }
  | RecordType;

interface RecordType {
  is: "record";
  names: string[];
  fields: number[];
  defaults: unknown[];
}

/** All that the runtime knows of a Form. A type is an index into `types`. */
export interface Schema {
  rate: number;
  players: number;
  maxEvents: number;
  headerSize: number;
  setup: number;
  input: number;
  inputs: number;
  states: string[];
  vars: { name: string; type: number }[];
  kinds: { name: string; fields: number; states: string[] }[];
  events: { name: string; number: number; args: number }[];
  effects: { name: string; args: number }[];
  components: { name: string; fields: number }[];
  structs: { name: string; type: number }[];
  enums: { name: string; type: number }[];
  types: Type[];
  strings: string[];
  /** By status, the reason and the message of each that is a refusal. */
  refusals: ([RefusalReason, string] | null)[];
  /** Each cause of a fault, as its kind and its message. */
  causes: string[][];
  files: string[];
  /** Each place that can fault, as its cause, its file and its line. */
  sites: number[][];
}

type Entry = (n: number) => number;

/** One instance of the rules. Its functions take their arguments from `bytes`, and leave their results there. */
export interface Core
  extends Record<"reset" | "step" | "restore" | "resume" | "checksum" | "effect" | "scene" | "patch", Entry>,
    Record<"save" | "canonical" | "tick" | "finished" | "faulted" | "effects", () => number>,
    Record<"setup" | "input" | "ages", () => void> {
  bytes: Uint8Array;
  hash(n: number): void;
  [variable: `var${number}`]: () => void;
  [kind: `count${number}`]: () => number;
  [kind: `find${number}`]: Entry;
  [kind: `read${number}`]: (number: number) => void;
}
