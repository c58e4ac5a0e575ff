// What the target typescript has besides, by the paths that its package exports.
import { Game } from "night-market";
import { Recorder, type Sink } from "night-market/recorder";
import { type Ending, type News, type Phase, Session, type SessionOptions, type SessionStatus } from "night-market/session";

let size = 0;
const sink: Sink = (bytes) => (size += bytes.length);
Recorder.start(new Game(), 7, {}, sink).close();

const options: SessionOptions = { seat: "spectator" };
const session = new Session(options);
const news: News | null = session.poll(0);
const ending: Ending | undefined = news?.type === "end" ? news.reason : undefined;
const { phase }: SessionStatus & { phase: Phase } = session.status;
if (size === 0 || news?.type !== "connect" || ending || phase !== "connecting") throw new Error("they have not started");
