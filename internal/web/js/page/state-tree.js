/** @import { Value } from "../game/runtime.js" */
/** @import { Timeline } from "../game/timeline.js" */
import { button, element, setText } from "./dom.js";

/** How many items of a long list are shown at first, and with each press for more. */
const PAGE = 50;
/** A value that is spelled in more characters becomes a branch. */
const LONGEST_LINE = 36;

/** Items that are read only while they are on show. */
class Branch {
  /**
   * @param {string} summary
   * @param {number} size
   * @param {(index: number) => [string, Value]} item gives a name and a value
   */
  constructor(summary, size, item) {
    this.summary = summary;
    this.size = size;
    this.item = item;
  }

  /**
   * @param {[string, Value][]} entries
   * @param {string} [summary]
   */
  static of(entries, summary = "") {
    return new Branch(summary, entries.length, (i) => entries[i]);
  }
}

/**
 * Spells a value on one line, and stops soon after it has run out of room.
 * @param {Value} value
 * @param {number} room
 * @returns {string}
 */
export function spell(value, room) {
  if (value === null) return "none";
  if (typeof value === "number") return String(Math.abs(value) < 0.0001 ? value : Number(value.toFixed(4)));
  if (typeof value !== "object") return String(value);
  const names = Object.keys(value);
  const bare = Array.isArray(value) || ["x,y", "x,y,z"].includes(names.slice(0, 4).join());
  let text = "";
  for (const name of names) {
    if (text.length > room) return `${Array.isArray(value) ? "[" : "("}${text}, …`;
    text += `${text && ", "}${bare ? "" : `${name}: `}${spell(value[name], room - text.length)}`;
  }
  return Array.isArray(value) ? `[${text}]` : `(${text})`;
}

/**
 * @param {Value} value
 * @returns {string | Branch}
 */
function present(value) {
  if (value instanceof Branch) return value;
  const line = spell(value, LONGEST_LINE);
  if (typeof value !== "object" || line.length <= LONGEST_LINE) return line;
  if (Array.isArray(value)) return new Branch(`${value.length} items`, value.length, (i) => [String(i), value[i]]);
  return Branch.of(Object.entries(value), line);
}

/** A list of rows, which are kept from one tick to the next. */
class Rows {
  element = element("div", { class: "rows" });
  /** @type {Row[]} */
  #rows = [];
  #limit = PAGE;
  #more;
  #refresh;

  /** @param {() => void} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    this.#more = button(() => {
      this.#limit += PAGE;
      refresh();
    });
    this.#more.className = "more";
    this.element.append(this.#more);
  }

  /** @param {Branch} branch */
  show(branch) {
    const count = Math.min(branch.size, this.#limit);
    for (const row of this.#rows.splice(count)) row.element.remove();
    for (let i = 0; i < count; i++) {
      if (i === this.#rows.length) {
        this.#rows.push(new Row(this.#refresh));
        this.#more.before(this.#rows[i].element);
      }
      this.#rows[i].show(...branch.item(i));
    }
    this.#more.hidden = count === branch.size;
    setText(this.#more, `${branch.size - count} more`);
  }
}

class Row {
  #name = element("span", { class: "name" });
  #value = element("span", { class: "value" });
  #summary = element("summary", {}, this.#name, this.#value);
  element = element("details", {}, this.#summary);
  /** @type {Rows | null} */
  #children = null;
  #refresh;

  /** @param {() => void} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    this.element.addEventListener("toggle", refresh);
    this.#summary.addEventListener("click", (event) => event.detail > 0 && this.#summary.blur());
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  show(name, value) {
    const shown = present(value);
    const isLeaf = typeof shown === "string" || shown.size === 0;
    setText(this.#name, name);
    setText(this.#value, typeof shown === "string" ? shown : shown.summary);
    if (this.element.classList.contains("leaf") !== isLeaf) {
      this.element.classList.toggle("leaf", isLeaf);
      this.#summary.tabIndex = isLeaf ? -1 : 0;
    }
    if (isLeaf || !this.element.open) {
      this.#children?.element.remove();
      this.#children = null;
      return;
    }
    if (!this.#children) {
      this.#children = new Rows(this.#refresh);
      this.element.append(this.#children.element);
    }
    this.#children.show(shown);
  }
}

/** Shows a game's state. Its cost goes with what is unfolded, not with the size of the state. */
export class StateTree {
  /** @type {Timeline | null} */
  #timeline = null;
  #sections = ["Game", "Variables", "Entities"].map((title) => {
    const rows = new Rows(() => this.#timeline && this.show(this.#timeline));
    return { rows, element: element("section", {}, element("h2", {}, title), rows.element) };
  });
  element = element("div", { class: "tree" }, ...this.#sections.map((section) => section.element));

  /** @param {Timeline} timeline */
  show(timeline) {
    this.#timeline = timeline;
    for (const [i, branch] of [game(timeline), variables(timeline), entities(timeline)].entries()) {
      this.#sections[i].element.hidden = branch.size === 0 || !timeline.started;
      this.#sections[i].rows.show(branch);
    }
  }
}

/** @param {Timeline} timeline */
function game({ simulation, setup }) {
  const { tick, states, inputs } = simulation;
  /** @type {[string, Value][]} */
  const entries = [["tick", tick]];
  if (states.length > 0) entries.push(["states", states.join(", ")]);
  if (Object.keys(setup).length > 0) entries.push(["setup", setup]);
  if (Object.keys(inputs[0]).length > 0) {
    for (const [player, given] of inputs.entries())
      entries.push([inputs.length > 1 ? `input[${player}]` : "input", given]);
  }
  return Branch.of(entries);
}

/** @param {Timeline} timeline */
function variables({ simulation, bundle }) {
  const { vars } = bundle.schema;
  return new Branch("", vars.length, (i) => [vars[i].name, simulation.vars[vars[i].name]]);
}

/** @param {Timeline} timeline */
function entities({ simulation, bundle }) {
  const { kinds } = bundle.schema;
  return new Branch("", kinds.length, (kind) => {
    const { name } = kinds[kind];
    const { size } = simulation.entities[name];
    const members = new Branch(String(size), size, (number) => {
      const { id, fields, states } = simulation.entityAt(kind, number);
      const summary = [...states, spell(fields, LONGEST_LINE)].join(" ");
      return [`#${id}`, Branch.of(Object.entries(fields), summary)];
    });
    return [name, members];
  });
}
