import type { Fault, Game, HostEvent, Input, Seed, Setup } from "./index.js";
import { createCore } from "./recorder-core.js";
import { refuseFaulted, resetBytes, stepBytes } from "./runtime.js";
import { schema } from "./schema.js";
import { accept, attend, coreOf, put } from "./sidecar.js";

const IDLE = 0;
const ERRAND = 1;

/** Is given a log's bytes as they come, at least for each half second of play. It may keep them. */
export type Sink = (bytes: Uint8Array<ArrayBuffer>) => void;

/**
 * Records a game as a log, which `formc replay` plays again. Until the log has ended, change the game only through `step`.
 * It ends when the game finishes or faults, or with `close`.
 */
export class Recorder {
  readonly game: Game;
  readonly #rules: ReturnType<typeof coreOf>;
  readonly #core = createCore();
  readonly #sink: Sink;

  private constructor(game: Game, sink: Sink) {
    this.game = game;
    this.#rules = coreOf(game);
    this.#sink = sink;
  }

  /** Resets the game, and begins a log with the seed and the setup. */
  static start(game: Game, seed: Seed, setup: Partial<Setup>, sink: Sink): Recorder {
    const recorder = new Recorder(game, sink);
    recorder.#core.start(put(recorder.#core, resetBytes(schema, seed, setup)));
    accept(recorder.#run());
    return recorder;
  }

  /** Begins a log with a snapshot of the game as it is. Refused after a fault. */
  static resume(game: Game, sink: Sink): Recorder {
    const recorder = new Recorder(game, sink);
    recorder.#core.resume();
    if (recorder.#run() !== 0) refuseFaulted();
    return recorder;
  }

  /** As `Game.step`. */
  step(inputs?: readonly Partial<Input>[], events?: readonly HostEvent[]): Fault | null {
    this.#core.step(put(this.#core, stepBytes(schema, inputs, events)));
    accept(this.#run());
    return this.game.fault;
  }

  /** Gives the sink all steps so far. Call it when the game pauses. */
  flush(): void {
    this.#core.flush();
    this.#run();
  }

  /** Ends the log, unless it has ended. One that is never ended counts as cut. */
  close(): void {
    this.#core.close();
    this.#run();
  }

  // Does all that the program asks for, and gives the status of its last start or step.
  #run(): number {
    const core = this.#core;
    for (let request = core.next(); request !== IDLE; request = core.next()) {
      if (request === ERRAND) attend(core, this.#rules);
      else this.#sink(core.bytes.slice(0, core.size()));
    }
    return core.status();
  }
}
