/*:: export type Host = ReturnType<typeof createHost>; */

// An object whose properties are read afresh each time.
function view(entries /*: { name: string }[] */, read /*: (i: number) => Value */) /*: Value */ {
  const properties = entries.map(({ name }, i) => [name, { get: () => read(i), enumerable: true }]);
  return Object.freeze(Object.defineProperties({}, Object.fromEntries(properties)));
}

function population(host /*: Host */, core /*: Core */, kind /*: number */) {
  const count = core[`count${kind}`];
  const find = core[`find${kind}`];
  const all = () => Array.from({ length: count() }, (_, number) => host.entity(kind, number));
  return Object.freeze({
    get size() {
      return count();
    },
    get(id /*: unknown */) {
      const number = typeof id === "number" && id === (id | 0) && id > 0 ? find(id) : -1;
      return number < 0 ? undefined : host.entity(kind, number);
    },
    [Symbol.iterator]: () => all().values(),
    toJSON: all,
  });
}

function* descend(nodes /*: Value[] */) /*: Iterable<Value> */ {
  for (const node of nodes) {
    yield node;
    yield* descend(node.children);
  }
}

// The methods are not enumerable, so that a scene is still plain data.
function withMethods(scene /*: Value */) /*: Value */ {
  return Object.defineProperties(scene, {
    [Symbol.iterator]: { value: () => descend(scene.nodes) },
    find: { value: (path /*: string */) => [...scene].find((node) => node.path === path) },
  });
}

// What each memento holds is out of a host's reach, so that the core can trust it.
const remembered = new WeakMap /*:: <object, { schema: Schema; room: Uint8Array; length: number }> */();

// The core of each instance, for a recorder and a session.
const cores = new WeakMap /*:: <object, Core> */();

/** One running Form. `Game` describes the members. */
export class Instance {
  #schema /*: Schema */;
  #core /*: Core */;
  #host /*: Host */;
  vars /*: Value */;
  entities /*: Value */;

  constructor(schema /*: Schema */, core /*: Core */, seed /*?: unknown */, setup /*?: unknown */) {
    const host = createHost(schema, core);
    const populations = schema.kinds.map((_, kind) => population(host, core, kind));
    this.#schema = schema;
    this.#core = core;
    this.#host = host;
    cores.set(this, core);
    this.vars = view(schema.vars, host.variable);
    this.entities = view(schema.kinds, (kind) => populations[kind]);
    host.outcome(core.reset(host.putReset(seed, setup)));
  }

  reset(seed /*?: unknown */, setup /*?: unknown */) {
    return this.#host.outcome(this.#core.reset(this.#host.putReset(seed, setup)));
  }

  step(inputs /*?: unknown */, events /*?: unknown */) {
    return this.#host.outcome(this.#core.step(this.#host.putStep(inputs, events)));
  }

  restore(snapshot /*: Uint8Array */) {
    this.#host.outcome(this.#core.restore(this.#host.putSnapshot(snapshot)));
  }

  scene(viewer /*?: number */) {
    return withMethods(this.#host.scene(viewer));
  }

  patch(viewer /*?: number */) /*: Value */ {
    return this.#host.patch(viewer);
  }

  save(buffer /*?: Uint8Array */) {
    return this.#host.save(buffer);
  }

  remember(memento /*?: object */) /*: Value */ {
    const old = memento === undefined ? undefined : this.#recall(memento);
    const state = this.#host.canonical();
    const room = old && old.room.length >= state.length ? old.room : new Uint8Array(state.length + (state.length >> 3));
    room.set(state);
    const handle = memento ?? Object.freeze({});
    remembered.set(handle, { schema: this.#schema, room, length: state.length });
    return handle;
  }

  rewind(memento /*: object */) {
    const { room, length } = this.#recall(memento);
    this.#core.bytes.set(room.subarray(0, length));
    this.#core.resume(length);
  }

  #recall(memento /*: object */) {
    const kept = remembered.get(memento);
    if (kept?.schema !== this.#schema) throw new Refusal("not-snapshot", "not a memento of this Form");
    return kept;
  }

  hash() {
    return this.#host.hash();
  }

  checksum() {
    return this.#host.checksum();
  }

  get fault() {
    return this.#host.fault();
  }

  get effects() {
    return this.#host.effects();
  }

  get finished() {
    return this.#core.finished() !== 0;
  }

  get tick() {
    return this.#core.tick();
  }

  get setup() {
    return this.#host.setup();
  }

  get inputs() {
    return this.#host.inputs();
  }

  get states() {
    return this.#host.chart().states;
  }

  get ages() {
    return this.#host.chart().ages;
  }
}

export function defaultsOf(schema /*: Schema */) /*: Value */ {
  return Object.freeze({
    get setup() {
      return initial(schema, schema.setup);
    },
    get input() {
      return initial(schema, schema.input);
    },
    structs: view(schema.structs, (i) => initial(schema, schema.structs[i].type)),
  });
}

export function enumsOf(schema /*: Schema */) {
  return view(schema.enums, (i) => [...(schema.types[schema.enums[i].type] /*:: as Value */).members]);
}

export { checkFields, checkInt, checkStatus, cores, createHost, createReader, createWriter, initial };
export { Refusal, refuse, refuseFaulted, resetBytes, stepBytes, writeEvent };
