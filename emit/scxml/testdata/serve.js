// Serves the harness protocol with processor.js. The argument names a JSON list of
// { document, script }, one for each Form.
"use strict";
const fs = require("node:fs");
const { Session } = require("./processor.js");

const DROP = 7;
const packages = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const sessions = new Map();

function ask(key, form, name, data) {
  if (!sessions.has(key)) sessions.set(key, new Session(packages[form].document, () => packages[form].script));
  const session = sessions.get(key);
  session.external.push({ name, data });
  session.run();
  return session.data.reply;
}

function serve(op, form, instance, payload) {
  const key = `${form} ${instance}`;
  const reply = op === DROP ? null : ask(key, form, "host.serve", { op, payload });
  if (reply?.status === "done") return reply;
  sessions.delete(key);
  if (reply?.scene) ask(key, form, "host.inherit", { scene: reply.scene });
  return reply ? ask(key, form, "host.serve", { op, payload }) : { bytes: [], fault: "" };
}

function framed(content) {
  const bytes = Buffer.from(content);
  const length = Buffer.alloc(4);
  length.writeUInt32LE(bytes.length);
  return Buffer.concat([length, bytes]);
}

let input = Buffer.alloc(0);
process.stdin.on("data", (chunk) => {
  input = Buffer.concat([input, chunk]);
  while (input.length >= 13 && input.length >= 13 + input.readUInt32LE(9)) {
    const end = 13 + input.readUInt32LE(9);
    const reply = serve(input[0], input.readUInt32LE(1), input.readUInt32LE(5), input.subarray(13, end));
    process.stdout.write(Buffer.concat([framed(reply.bytes), framed(reply.fault)]));
    input = input.subarray(end);
  }
});
