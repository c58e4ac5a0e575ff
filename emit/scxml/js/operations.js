// What a host can ask for, by the name of its event. An operation takes the event's data and
// gives the reply, or a task if it needs the processor. Each call of a task gives the events that
// the chart must take next, until one gives the reply.
function createOperations(schema, chart) {
  var core = chart.core;
  var host = createHost(schema, core);
  var started = false;

  function withStatus(reply) {
    reply.status = reply.fault ? "faulted" : "done";
    return reply;
  }

  function outcome() {
    started = true;
    return withStatus({ fault: host.fault(), tick: core.tick(), finished: core.finished() !== 0, effects: host.effects() });
  }

  function running(entry, length) {
    return function () {
      var events = chart.advance(function () {
        return entry(length);
      });
      if (events) return events;
      host.outcome(chart.result);
      return outcome();
    };
  }

  function byName(entries, read) {
    var values = {};
    entries.forEach(function (entry, i) {
      put(values, entry.name, read(i));
    });
    return values;
  }

  function entities(kind) {
    var all = [];
    for (var i = 0, count = core["count" + kind](); i < count; i++) all.push(host.entity(kind, i));
    return all;
  }

  function fromHex(text) {
    if (typeof text !== "string" || text.length % 2 !== 0 || /[^0-9a-f]/i.test(text)) refuse("snapshot", "hexadecimal text");
    var bytes = new Uint8Array(text.length / 2);
    for (var i = 0; i < bytes.length; i++) bytes[i] = parseInt(text.substr(2 * i, 2), 16);
    return bytes;
  }

  function toHex(bytes) {
    var digits = [];
    for (var i = 0; i < bytes.length; i++) digits.push((256 + bytes[i]).toString(16).slice(1));
    return digits.join("");
  }

  function anyTime(fields, perform) {
    return function (data) {
      checkFields(data, fields, "the event's data");
      return perform(data);
    };
  }

  function onceStarted(fields, perform) {
    return anyTime(fields, function (data) {
      if (!started) throw new Refusal("not-started", "the Form has not started: reset or restore it first");
      return perform(data);
    });
  }

  return {
    "host.reset": anyTime(["seed", "setup"], function (data) {
      return running(core.reset, host.putReset(data.seed, data.setup));
    }),

    "host.step": onceStarted(["inputs", "events"], function (data) {
      return running(core.step, host.putStep(data.inputs, data.events));
    }),

    "host.restore": anyTime(["snapshot"], function (data) {
      host.outcome(core.restore(host.putSnapshot(fromHex(data.snapshot))));
      chart.planVisits();
      return function () {
        return chart.nextVisit() || outcome();
      };
    }),

    "host.save": onceStarted([], function () {
      return { status: "done", snapshot: toHex(host.save()) };
    }),

    "host.hash": onceStarted([], function () {
      return { status: "done", hash: host.hash() };
    }),

    "host.checksum": onceStarted([], function () {
      return { status: "done", checksum: host.checksum() };
    }),

    "host.read": onceStarted([], function () {
      var reply = outcome();
      var configuration = host.chart();
      reply.setup = host.setup();
      reply.inputs = host.inputs();
      reply.states = configuration.states;
      reply.ages = configuration.ages;
      reply.vars = byName(schema.vars, host.variable);
      reply.entities = byName(schema.kinds, entities);
      return reply;
    }),

    "host.find": onceStarted(["id"], function (data) {
      var id = data.id === null ? 0 : checkInt(data.id, 0, 2147483647, "id");
      for (var kind = 0; id > 0 && kind < schema.kinds.length; kind++) {
        var number = core["find" + kind](id);
        if (number >= 0) return { status: "done", kind: schema.kinds[kind].name, entity: host.entity(kind, number) };
      }
      return { status: "done", kind: null, entity: null };
    }),

    "host.scene": onceStarted(["viewer"], function (data) {
      return withStatus(host.scene(data.viewer));
    }),

    "host.patch": onceStarted(["viewer"], function (data) {
      return withStatus(host.patch(data.viewer));
    }),

    "host.inherit": anyTime(["scene"], function (data) {
      inheritScene(core, data.scene);
      return { status: "done" };
    }),

    "host.defaults": anyTime([], function () {
      var structs = byName(schema.structs, function (i) {
        return initial(schema, schema.structs[i].type);
      });
      return { status: "done", setup: initial(schema, schema.setup), input: initial(schema, schema.input), structs: structs };
    }),
  };
}
