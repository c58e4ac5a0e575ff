// Drives the document of host.form as a host would. The argument is as for serve.js.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { Session } = require("./processor.js");

const [shop] = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const copy = (value) => JSON.parse(JSON.stringify(value));

function open() {
  const session = new Session(shop.document, () => shop.script);
  const ask = (name, data) => {
    session.external.push({ name: `host.${name}`, data });
    const replies = session.run().filter((event) => event.name === "form.reply");
    assert.deepEqual(replies.map((event) => event.data.reply), [session.data.reply]);
    return copy(session.data.reply);
  };
  const send = (...types) => ask("step", { events: types.map((type) => ({ type })) });
  return { session, ask, send };
}

function started() {
  const game = open();
  assert.equal(game.ask("reset", { seed: "18446744073709551615", setup: { purse: 20 } }).status, "done");
  return game;
}

const buy = (price) => ({ type: "Buy", sender: 1, args: { item: "sword", price } });

test("a step gives typed effects, and all state can be read", () => {
  const { ask } = started();
  const outcome = { status: "done", fault: null, tick: 1, finished: false, effects: [{ type: "Sold", args: { item: "sword", buyer: 1 } }] };
  assert.deepEqual(ask("step", { inputs: [{}, { pace: -0.5 }], events: [{ type: "Back" }, buy(7)] }), outcome);
  const parcel = { id: 1, fields: { item: "sword" }, states: ["Packed"], ages: { Packed: 0, Shipped: 0 } };
  assert.deepEqual(ask("read"), {
    ...outcome,
    setup: { purse: 20 },
    inputs: [{ pace: 0, wave: false }, { pace: -0.5, wave: false }],
    states: ["Inside", "Fruit"],
    ages: { Street: 0, Inside: 1, Fruit: 1, Arms: 0 },
    vars: { spent: 7, last: { item: "sword", price: 7 }, walked: -0.5, newest: 1 },
    entities: { Parcel: [parcel] },
  });
  assert.deepEqual(ask("find", { id: 1 }), { status: "done", kind: "Parcel", entity: parcel });
  for (const id of [2, null]) assert.equal(ask("find", { id }).entity, null);
});

test("the defaults can be had before a reset, and the state cannot", () => {
  const { ask } = open();
  const structs = { Deal: { item: "apple", price: 3 } };
  assert.deepEqual(ask("defaults"), { status: "done", setup: { purse: 10 }, input: { pace: 0, wave: false }, structs });
  for (const name of ["step", "read", "save", "hash", "checksum"]) assert.match(ask(name).message, /has not started/);
});

test("a refusal changes nothing", () => {
  const { ask, send } = started();
  send("Back", "Next");
  const before = ask("read");
  const { snapshot } = ask("save");
  for (const [name, data, message] of [
    ["jump", {}, /no request called host.jump/],
    ["step", "text", /must be an object/],
    ["step", { input: [] }, /no field "input"/],
    ["step", { inputs: [{ pace: NaN }] }, /inputs\[0\].pace/],
    ["step", { events: [{ type: "Leave" }, buy(21)] }, /events\[1\].args.price/],
    ["reset", { seed: -1 }, /seed/],
    ["reset", { setup: { purse: 51 } }, /setup.purse/],
    ["find", { id: 1.5 }, /id must be/],
    ["restore", { snapshot: "xyz" }, /hexadecimal/],
    ["restore", { snapshot: "00" }, /not a snapshot/],
    ["restore", { snapshot: snapshot.slice(0, -2) }, /damaged/],
  ]) {
    const reply = ask(name, data);
    assert.equal(reply.status, "refused");
    assert.match(reply.message, message);
    assert.deepEqual(ask("read"), before);
  }
  assert.equal(ask("save").snapshot, snapshot);
});

test("a fault is a value, and lasts until a restore", () => {
  const { ask, send } = started();
  send("Back");
  const { snapshot } = ask("save");
  const fault = { kind: "range", tick: 1, file: "host.form", line: 32, message: "value outside int(0..=30)" };
  assert.deepEqual(ask("step", { events: [buy(20), buy(20)] }), { status: "faulted", fault, tick: 1, finished: false, effects: [] });
  assert.deepEqual(send().fault, fault);
  for (const name of ["save", "hash", "checksum"]) assert.equal(ask(name).status, "refused");
  assert.equal(ask("restore", { snapshot }).status, "done");
  assert.equal(send().tick, 2);
});

test("another session goes on from a snapshot, history included", () => {
  const [first, second] = [started(), open()];
  first.send("Back", "Next", "Leave");
  second.ask("restore", { snapshot: first.ask("save").snapshot });
  for (const game of [first, second]) game.send("Back");
  assert.deepEqual(second.ask("read").states, ["Inside", "Arms"]);
  for (const name of ["hash", "checksum"]) assert.deepEqual(second.ask(name), first.ask(name));
});

test("a reset equals a new session, or asks for one if a history is in the way", () => {
  const [used, fresh] = [started(), open()];
  used.send();
  for (const game of [used, fresh]) game.ask("reset", { seed: 4 });
  assert.deepEqual(used.ask("hash"), fresh.ask("hash"));
  used.send("Back");
  for (const name of ["reset", "step"]) assert.deepEqual(used.ask(name), { status: "renew" });
});

test("patches go on from the scene that a new session inherits", () => {
  const [used, fresh] = [started(), open()];
  used.ask("step", { events: [{ type: "Back" }, buy(3)] });
  assert.equal(used.ask("patch").added.length, 1);
  const { status, scene } = used.ask("reset");
  assert.equal(status, "renew");
  for (const junk of [undefined, "{", "7", '{"columns": []}']) assert.equal(fresh.ask("inherit", { scene: junk }).status, "refused");
  assert.equal(fresh.ask("inherit", { scene }).status, "done");
  fresh.ask("reset");
  assert.deepEqual(fresh.ask("patch").removed, ["#1"]);
});

test("requests that arrive together are answered in order, each to its origin", () => {
  const { session } = open();
  const request = (name, origin) => ({ name, origin });
  session.external.push(request("host.reset", "#_a"), request("host.step", "#_b"), request("host.step", "#_a"));
  session.run();
  assert.deepEqual(session.sent.map((event) => [event.target, event.data.reply.tick]), [["#_a", 0], ["#_b", 1], ["#_a", 2]]);
});

test("the chart's own events do nothing when a host sends them", () => {
  const { session, ask } = started();
  session.external.push({ name: "event.Back" }, { name: "tick" });
  assert.deepEqual(ask("read").states, ["Street"]);
});
