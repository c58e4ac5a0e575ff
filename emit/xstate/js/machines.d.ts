import type { AnyMachineSnapshot, AnyStateMachine } from "xstate";

/** Gives the XState snapshot that has the active states of a game or an entity. */
export declare function snapshotOf(machine: AnyStateMachine, of: { readonly states: readonly string[] }): AnyMachineSnapshot;

/** The Form's chart. */
export declare const machine: AnyStateMachine;
