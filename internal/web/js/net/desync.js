// Says how two snapshots of one tick differ, in the form of internal/netplay/witness.

/** @import { Bundle } from "../bundle.js" */
/** @import { Value } from "../game/runtime.js" */
/** @import { Desync } from "./client.js" */
import { Refusal } from "../game/runtime.js";
import { Timeline } from "../game/timeline.js";
import { Seat } from "./protocol.js";

/** How many places a report names. */
const SHOWN = 12;
/** How many characters of a value it shows. */
const LONGEST = 60;

/**
 * Names a side as logs and reports do, which count players from 0.
 * @param {number} seat
 */
export function sideOf(seat) {
  return { [Seat.Spectator]: "a spectator", [Seat.Referee]: "the referee" }[seat] ?? `player ${seat}`;
}

/**
 * Gives the lines that follow the hub's summary.
 * @param {Bundle} bundle
 * @param {Desync} desync
 * @returns {string[]}
 */
export function describe(bundle, { seats, snapshots }) {
  if (seats[0] === seats[1]) return [];
  const sides = seats.map(sideOf);
  const states = snapshots.map((snapshot) => stateOf(bundle, snapshot));
  if (states.includes(null)) {
    return [`  there is no sound snapshot from ${sides[states.indexOf(null)]}: its game has faulted, or it has gone`];
  }
  const width = Math.max(...sides.map((side) => side.length));
  const lines = [];
  let count = 0;
  for (const [place, ...values] of differences("", states[0], states[1])) {
    if (++count > SHOWN) continue;
    lines.push(`  ${place}:`, ...values.map((value, i) => `    ${sides[i].padEnd(width)}  ${spell(value)}`));
  }
  if (count > SHOWN) lines.push(`  and ${count - SHOWN} more`);
  return count > 0 ? lines : ["  only what a page cannot read differs, such as the dice: formc diff compares all"];
}

/**
 * Gives an object whose keys are places.
 * @param {Bundle} bundle
 * @param {Uint8Array} snapshot
 */
function stateOf(bundle, snapshot) {
  try {
    const { simulation } = new Timeline(bundle, { seed: "0", setup: {}, snapshot });
    const { vars, states, ages, inputs: input, setup } = simulation;
    const entities = bundle.schema.kinds.flatMap(({ name }) =>
      Array.from(simulation.entities[name], ({ id, fields, states, ages }) => [
        `${name}#${id}`,
        { ...fields, "(states)": states.join(", "), "(ages)": ages },
      ]),
    );
    const variables = bundle.schema.vars.map(({ name }) => [name, vars[name]]);
    const rest = { "(ages)": ages, input, setup };
    return { "(states)": states.join(", "), ...Object.fromEntries([...variables, ...entities]), ...rest };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * @param {string} place
 * @param {Value} a
 * @param {Value} b
 * @returns {Generator<[string, Value, Value]>}
 */
function* differences(place, a, b) {
  if (a !== Object(a) || b !== Object(b)) {
    if (!Object.is(a, b)) yield [place, a, b];
    return;
  }
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    yield* differences(Array.isArray(a) ? `${place}[${key}]` : place ? `${place}.${key}` : key, a[key], b[key]);
  }
}

/** @param {Value} value */
function spell(value) {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "absent");
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}
