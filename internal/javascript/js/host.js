// Passes typed values to and from a core. Each put writes the arguments of the core's
// function of that name and gives their length; outcome interprets what that function gives.
function createHost(schema /*: Schema */, core /*: Core */) {
  const results = createReader(schema, new DataView(core.bytes.buffer, core.bytes.byteOffset, core.bytes.length));

  function reader() {
    results.at = 0;
    return results;
  }

  function putBytes(bytes /*: ArrayLike<number> */) {
    core.bytes.set(bytes);
    return bytes.length;
  }

  function fault() {
    return faultAt(core.faulted());
  }

  function faultAt(number /*: number */) /*: Value */ {
    const site = schema.sites[number - 1];
    if (!site) return null;
    const cause = schema.causes[site[0]];
    return { kind: cause[0], tick: core.tick(), file: schema.files[site[1]], line: site[2], message: cause[1] };
  }

  // Has the core run the view, and gives a reader that stands at its verdict.
  function viewed(entry /*: Entry */, viewer /*?: number */) {
    entry(viewer === undefined ? 0 : checkInt(viewer, 0, schema.players - 1, "viewer"));
    return reader();
  }

  function readChart(from /*: Reader */, names /*: string[] */, chart /*: Value */) {
    chart.states = [];
    chart.ages = {};
    if (names.length > 0) from.readInt(); // the root's age
    names.forEach(function (name) {
      const age = from.readInt();
      if (age >= 0) chart.states.push(name);
      put(chart.ages, name, Math.max(age, 0));
    });
    return chart;
  }

  function stateLength(n /*: number */) {
    return n || refuseFaulted();
  }

  return {
    putReset: function (seed /*: unknown */, setup /*: unknown */) {
      return putBytes(resetBytes(schema, seed, setup));
    },

    putStep: function (inputs /*: unknown */, events /*: unknown */) {
      return putBytes(stepBytes(schema, inputs, events));
    },

    putSnapshot: function (snapshot /*: Uint8Array */) {
      if (Object.prototype.toString.call(snapshot) !== "[object Uint8Array]") {
        throw new Refusal("not-snapshot", "a snapshot must be a Uint8Array");
      }
      // What does not fit is cut to its header, which tells the core why to refuse it.
      return putBytes(snapshot.length > core.bytes.length ? snapshot.subarray(0, schema.headerSize) : snapshot);
    },

    outcome: function (status /*: number */) {
      checkStatus(schema, status);
      return fault();
    },

    fault: fault,
    faultAt: faultAt,

    effects: function () {
      const effects /*: Value[] */ = [];
      for (let i = 0, count = core.effects(); i < count; i++) {
        const effect = schema.effects[core.effect(i)];
        effects.push({ type: effect.name, args: reader().read(effect.args) });
      }
      return effects;
    },

    setup: function () {
      core.setup();
      return reader().read(schema.setup);
    },

    inputs: function () {
      core.input();
      return reader().read(schema.inputs);
    },

    variable: function (number /*: number */) {
      core[("var" + number) /*:: as "var0" */]();
      return reader().read(schema.vars[number].type);
    },

    chart: function () {
      core.ages();
      return readChart(reader(), schema.states, {});
    },

    entity: function (kind /*: number */, number /*: number */) {
      core[("read" + kind) /*:: as "read0" */](number);
      const from = reader();
      const entity = { id: from.readInt(), fields: from.read(schema.kinds[kind].fields) };
      return readChart(from, schema.kinds[kind].states, entity);
    },

    scene: function (viewer /*?: number */) {
      const from = viewed(core.scene, viewer);
      const failure = faultAt(from.readInt());
      return { fault: failure, nodes: failure ? [] : readTree(schema, from) };
    },

    patch: function (viewer /*?: number */) {
      const from = viewed(core.patch, viewer);
      const failure = faultAt(from.readInt());
      if (failure) return { fault: failure, removed: [], added: [], changed: [] };
      return { fault: null, removed: readPaths(from), added: readNodes(schema, from), changed: readNodes(schema, from) };
    },

    save: function (buffer /*?: Uint8Array */) {
      if (buffer !== undefined && Object.prototype.toString.call(buffer) !== "[object Uint8Array]") {
        refuse("the buffer", "a Uint8Array");
      }
      const n = stateLength(core.save());
      const snapshot = buffer && buffer.length >= n ? buffer.subarray(0, n) : new Uint8Array(n);
      snapshot.set(core.bytes.subarray(0, n));
      return snapshot;
    },

    canonical: function () {
      return core.bytes.subarray(0, stateLength(core.canonical()));
    },

    hash: function () {
      core.hash(stateLength(core.canonical()));
      let text = "";
      for (let i = 0; i < 32; i++) text += (256 + core.bytes[i]).toString(16).slice(1);
      return text;
    },

    checksum: function () {
      return core.checksum(stateLength(core.canonical())) >>> 0;
    },
  };
}
