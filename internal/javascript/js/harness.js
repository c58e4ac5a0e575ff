// Gives a copy of the reply that a core has left for an operation of the harness protocol.
// The core gives a view's or a watch's fault as its number, which the protocol spells out.
function harnessReply(host, core, op, length) {
  var SCENE = 8;
  var bytes = core.bytes.subarray(0, length);
  var f = op >= SCENE && length === 4 && host.faultAt(bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24));
  if (f) {
    var utf8 = unescape(encodeURIComponent([f.kind, f.line, f.file, f.message].join("\t")));
    bytes = [1, 0, 0, 0];
    for (var i = 0; i < utf8.length; i++) bytes.push(utf8.charCodeAt(i));
  }
  var reply = new Uint8Array(bytes.length);
  reply.set(bytes);
  return reply;
}
