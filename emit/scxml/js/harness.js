// The operation through which formc drives the document. It takes an operation of the harness
// protocol and its payload, and gives the reply and the fault. Bytes travel as ArrayBuffers.
function createServe(schema, chart) {
  var RESTORE = 2;
  var HASH = 6;
  var DONE = 0;
  var BAD_INPUT = 2;
  var core = chart.core;
  var host = createHost(schema, core);

  function reply(op, length) {
    var bytes = harnessReply(host, core, op, length);
    var f = host.fault();
    return { status: "done", bytes: bytes.buffer, fault: f ? [f.kind, f.tick, f.line, f.file, f.message].join("\t") : "" };
  }

  function hash() {
    var length = core.canonical();
    if (length > 0) core.hash(length);
    return reply(HASH, length > 0 ? 32 : 0);
  }

  function restore(snapshot) {
    var done = reply(RESTORE, core.serve(RESTORE, host.putSnapshot(snapshot)));
    if (core.bytes[0] !== DONE) return done;
    chart.planVisits();
    return function () {
      return chart.nextVisit() || done;
    };
  }

  return function (data) {
    var payload = new Uint8Array(data.payload);
    if (data.op === HASH) return hash();
    if (data.op === RESTORE) return restore(payload);
    if (payload.length > core.bytes.length) {
      core.bytes[0] = BAD_INPUT;
      return reply(data.op, 1);
    }
    core.bytes.set(payload);
    function serve() {
      return core.serve(data.op, payload.length);
    }
    return function () {
      return chart.advance(serve) || reply(data.op, chart.result);
    };
  };
}
