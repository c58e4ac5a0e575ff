// Plays a script of internal/sidecar/sidecartest on the package's public API.

import { type Effect, Game, type HostEvent, Refusal } from "./src/index.js";
import { Recorder } from "./src/recorder.js";
import { type News, Session } from "./src/session.js";

const PHASES = ["connecting", "waiting", "playing", "watching", "ended"];
const ENDINGS = ["", "finished", "faulted", "left", "refused", "dropped", "desynced", "stopped", "lost", "broken"];

const output: string[] = [];
const print = (...words: unknown[]) => void output.push(words.join(" "));
const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("") || "-";
const bytes = (text: string) => Uint8Array.from(text.match(/\w\w/g) ?? [], (pair) => parseInt(pair, 16));
const input = ([move, fire, aim]: number[]) => ({ move, fire: fire !== 0, aim: aim / 65536 });
const spell = (effect: Effect) => [effect.type, ...Object.values(effect.args)].join(" ");
const sink = (log: Uint8Array) => print("log", hex(log));

function tell(news: News) {
  switch (news.type) {
    case "connect":
      return print("connect");
    case "send":
      return print("send", hex(news.packet));
    case "predicted":
    case "confirmed":
      return print(news.type, news.id, news.tick, spell(news.effect));
    case "cancelled":
      return print("cancelled", news.id);
    case "newLog":
      return print("newlog", news.tick);
    case "log":
      return sink(news.bytes);
    case "desync": {
      const seat = news.opponent === "spectator" ? 8 : news.opponent === "referee" ? 10 : news.opponent;
      return print("desync", news.tick, seat, +news.strayed, hex(news.own), hex(news.other));
    }
    case "end":
      return print("end", ENDINGS.indexOf(news.reason), hex(new TextEncoder().encode(news.message)));
  }
}

let session: Session;
let recorder: Recorder;

function status() {
  const { phase, seat, taken, present, ping, delay, window, rollbacks, progress } = session.status;
  const mask = (seats: boolean[]) => +seats[0] + 2 * +seats[1];
  print("status", PHASES.indexOf(phase), seat ?? 8, mask(taken), mask(present), ping, delay, window, rollbacks, Math.round(progress * 1000));
  for (const game of [session.confirmed, session.game]) print("game", game.tick, game.fault ? "-" : game.hash());
}

const commands: Record<string, (n: number[], words: string[]) => void> = {
  session([seat, quorum, udp, , length, walls], words) {
    const wanted = seat === 9 ? undefined : seat === 8 ? "spectator" : seat;
    session = new Session({ seat: wanted, quorum, udp: udp !== 0, seed: words[3], setup: { length, walls }, secret: bytes(words[6]) });
  },
  input: (n) => session.setInput(input(n)),
  drop: ([size]) => session.send({ type: "Drop", args: { size } }) || print("full"),
  tune: ([delay, window]) => session.tune(delay, window),
  receive: (_, [packet]) => session.receive(bytes(packet)),
  disconnected: () => session.disconnected(),
  leave: () => session.leave(),
  status,
  poll([now]) {
    for (let news; (news = session.poll(now)); ) tell(news);
  },
  record([, length, walls], [seed]) {
    recorder = Recorder.start(new Game(), seed, { length, walls }, sink);
  },
  resume() {
    recorder.close();
    recorder = Recorder.resume(recorder.game, sink);
  },
  step(n) {
    const events: HostEvent[] = [];
    for (let i = 6; i < n.length; i += 2) events.push({ type: "Drop", sender: n[i], args: { size: n[i + 1] } });
    const fault = recorder.step([input(n), input(n.slice(3))], events);
    if (fault) print("fault", fault.kind);
  },
  flush: () => recorder.flush(),
  close: () => recorder.close(),
};

export function play(script: string): string {
  for (const line of script.trimEnd().split("\n")) {
    const [command, ...words] = line.split(" ");
    try {
      commands[command](words.map(Number), words);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      print("refused");
    }
  }
  return `${output.join("\n")}\n`;
}
