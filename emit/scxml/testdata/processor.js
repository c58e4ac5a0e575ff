// A plain SCXML processor that takes Appendix D step by step, for the elements that formc emits.
// It knows nothing of formc. A document is a tree of { Name, Attributes, Text, Children }.
"use strict";
const vm = require("node:vm");

const isHistory = (s) => s.tag === "history";
const isParallel = (s) => s.tag === "parallel";
const isCompound = (s) => s.tag === "state" && s.states.length > 0;
const isAtomic = (s) => s.states.length === 0;
const within = (s, ancestor) => s.parent !== null && (s.parent === ancestor || within(s.parent, ancestor));
const ancestors = (s, below = null) => (s.parent === below ? [] : [s.parent, ...ancestors(s.parent, below)]);
const inOrder = (states) => [...states].sort((a, b) => a.order - b.order);
const named = (e, ...tags) => e.children.filter((child) => tags.includes(child.tag));
const matches = (descriptors, name) => descriptors.split(" ").some((d) => name === d || name.startsWith(d + "."));

class Session {
  // load gives the text of a script by its name.
  constructor(tree, load) {
    this.load = load;
    this.ids = new Map();
    this.compiled = new Map();
    this.count = 0;
    this.root = this.read(tree, null);
    this.configuration = new Set();
    this.records = new Map();
    this.internal = [];
    this.external = [];
    this.sent = []; // to other sessions
    this.data = vm.createContext({});
    for (const data of named(this.root, "datamodel")[0].children) this.data[data.id] = undefined;
    this.execute(named(this.root, "script"));
    this.enterStates([{ parent: this.root, target: this.root.states[0].id, children: [] }]);
    this.run();
  }

  read(tree, parent) {
    const attributes = Object.fromEntries((tree.Attributes ?? []).map((a) => [a.Name, a.Value]));
    const e = { ...attributes, tag: tree.Name, text: tree.Text, parent, order: this.count++ };
    e.children = (tree.Children ?? []).map((child) => this.read(child, e));
    e.states = named(e, "state", "parallel", "final");
    if (e.id && e.tag !== "data") this.ids.set(e.id, e);
    return e;
  }

  evaluate(code) {
    if (!this.compiled.has(code)) this.compiled.set(code, new vm.Script(code));
    return this.compiled.get(code).runInContext(this.data);
  }

  execute(content) {
    for (const e of content) {
      switch (e.tag) {
        case "script":
          this.evaluate(e.src ? this.load(e.src) : e.text);
          break;
        case "assign":
          this.data[e.location] = this.evaluate(e.expr);
          break;
        case "foreach":
          for (const item of [...this.evaluate(e.array)]) {
            this.data[e.item] = item;
            this.execute(e.children);
          }
          break;
        case "if": {
          const otherwise = [...e.children, { tag: "else" }].findIndex((child) => child.tag === "else");
          this.execute(this.evaluate(e.cond) ? e.children.slice(0, otherwise) : e.children.slice(otherwise + 1));
          break;
        }
        case "raise":
          this.internal.push({ name: e.event });
          break;
        case "send":
          this.send(e);
          break;
        default:
          throw new Error(`cannot execute <${e.tag}>`);
      }
    }
  }

  send(e) {
    const target = e.targetexpr && this.evaluate(e.targetexpr);
    const data = e.namelist && { [e.namelist]: this.data[e.namelist] };
    const queue = target ? this.sent : this.external;
    queue.push({ name: e.event ?? this.evaluate(e.eventexpr), data, target });
  }

  // The main event loop, until both queues are empty. It gives the external events that it took.
  run() {
    const taken = [];
    for (;;) {
      let enabled = this.select((t) => !t.event);
      if (enabled.length === 0) {
        if (this.internal.length === 0) taken.push(...this.external.slice(0, 1));
        const event = this.internal.shift() ?? this.external.shift();
        if (!event) return taken;
        this.data._event = event;
        enabled = this.select((t) => t.event && matches(t.event, event.name));
      }
      this.exitStates(enabled);
      for (const t of enabled) this.execute(t.children);
      this.enterStates(enabled);
    }
  }

  select(triggered) {
    const enabled = new Set();
    for (const state of inOrder(this.configuration).filter(isAtomic)) {
      const candidates = [state, ...ancestors(state)].flatMap((s) => named(s, "transition"));
      const first = candidates.find((t) => triggered(t) && (!t.cond || this.evaluate(t.cond)));
      if (first) enabled.add(first);
    }
    let kept = [];
    for (const t of enabled) {
      const exits = this.exitSet([t]);
      const rivals = kept.filter((other) => this.exitSet([other]).some((s) => exits.includes(s)));
      if (rivals.every((other) => within(t.parent, other.parent))) kept = [...kept.filter((other) => !rivals.includes(other)), t];
    }
    return kept;
  }

  find(ids) {
    return ids ? ids.split(" ").map((id) => this.ids.get(id)) : [];
  }

  restored(history) {
    return this.records.get(history) ?? this.find(history.children[0].target);
  }

  effective(states) {
    return states.flatMap((s) => (isHistory(s) ? this.effective(this.restored(s)) : [s]));
  }

  domain(t) {
    const targets = this.effective(this.find(t.target));
    const holdsAll = (s) => s === this.root || (isCompound(s) && targets.every((target) => within(target, s)));
    if (t.parent === this.root || (t.type === "internal" && holdsAll(t.parent))) return t.parent;
    return ancestors(t.parent).find(holdsAll);
  }

  exitSet(transitions) {
    const domains = transitions.filter((t) => t.target).map((t) => this.domain(t));
    return [...this.configuration].filter((s) => domains.some((domain) => within(s, domain)));
  }

  exitStates(transitions) {
    const exits = inOrder(this.exitSet(transitions)).reverse();
    for (const history of exits.flatMap((s) => named(s, "history"))) {
      const kept = (s) => (history.type === "deep" ? isAtomic(s) && within(s, history.parent) : s.parent === history.parent);
      this.records.set(history, [...this.configuration].filter(kept));
    }
    for (const s of exits) {
      for (const block of named(s, "onexit")) this.execute(block.children);
      this.configuration.delete(s);
    }
  }

  entrySet(transitions) {
    const entries = new Set();
    const fillRegions = (s) => {
      for (const region of isParallel(s) ? s.states : []) {
        if (![...entries].some((entry) => within(entry, region))) addDescendants(region);
      }
    };
    const addAncestors = (s, below) => {
      for (const ancestor of ancestors(s, below)) {
        entries.add(ancestor);
        fillRegions(ancestor);
      }
    };
    const addAll = (states, below) => {
      for (const s of states) addDescendants(s);
      for (const s of states) addAncestors(s, below);
    };
    const addDescendants = (s) => {
      if (isHistory(s)) return addAll(this.restored(s), s.parent);
      entries.add(s);
      return isCompound(s) ? addAll(this.find(s.initial), s) : fillRegions(s);
    };
    for (const t of transitions) {
      const targets = this.find(t.target);
      for (const s of targets) addDescendants(s);
      for (const s of this.effective(targets)) addAncestors(s, this.domain(t));
    }
    return entries;
  }

  enterStates(transitions) {
    for (const s of inOrder(this.entrySet(transitions))) {
      this.configuration.add(s);
      for (const block of named(s, "onentry")) this.execute(block.children);
      if (s.tag !== "final") continue;
      if (s.parent === this.root) throw new Error("the session has ended");
      this.internal.push({ name: `done.state.${s.parent.id}` });
      const above = s.parent.parent;
      if (isParallel(above) && this.isDone(above)) this.internal.push({ name: `done.state.${above.id}` });
    }
  }

  isDone(s) {
    if (isParallel(s)) return s.states.every((region) => this.isDone(region));
    return s.states.some((child) => child.tag === "final" && this.configuration.has(child));
  }
}

module.exports = { Session };
