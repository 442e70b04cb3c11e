// The game beside the editor. It is a seed and a list of moves, which are played again after each edit.

import { button, byId } from "../page/dom.js";
import { Stopwatch } from "../page/stopwatch.js";
import { Core } from "./core.ts";
import type { Child } from "./elements.ts";
import type { StudioEntry } from "./player/bridge.ts";
import { PlayerFrame } from "./player-frame.ts";
import { afterPause } from "./schedule.ts";
import type { Workspace } from "./workspace.ts";

/** The script and the styles of the player's frame, which the build puts here. */
declare const PLAYER_SCRIPT: string;
declare const PLAYER_STYLES: string;

interface Played {
  move: Move;
  echo: string | null;
  /** Whether the game has ever carried it out. */
  hasWorked: boolean;
}

interface Listeners {
  onCompiled(world: WorldView): void;
  onTurn(latest: Latest): void;
  goToSource(place: Place): void;
  goToEditor(): void;
}

export class Play {
  #core: Core;
  #frame: PlayerFrame;
  #listeners: Listeners;
  #seed = "0";
  #played: Played[] = [];
  #isNewProject = true;
  #stopwatch = new Stopwatch();
  /** The core's generation at the last replay. A later one has no game. */
  #generation = -1;
  /** Moves and replays take turns, in the order in which they were asked for. */
  #queue: Promise<unknown> = Promise.resolve();
  #replaySoon = afterPause(250, () => this.#inTurn(() => this.#replay()));

  constructor(module: ArrayBuffer, workspace: Workspace, listeners: Listeners) {
    this.#core = new Core(module, workspace, { onRestart: this.#replaySoon });
    this.#listeners = listeners;
    this.#frame = new PlayerFrame({
      play: (input, echo) => this.#move({ kind: "line", input, wait: this.#stopwatch.lap() }, echo),
      press: (input) => this.#move({ kind: "key", input, wait: this.#stopwatch.lap() }, null),
      undo: () => this.#move({ kind: "undo", input: "", wait: 0 }, null),
      start: () => this.#startWith(String(crypto.getRandomValues(new Uint32Array(1))[0]), []),
      offers: (about) => this.#core.ask("offer", about),
      complete: (line) => this.#core.ask("complete", { line }),
      goToSource: listeners.goToSource,
      goToEditor: listeners.goToEditor,
    });
    workspace.onChange(() => {
      this.#stopwatch.stop();
      this.#replaySoon();
    });
    workspace.onOpen(() => {
      this.#isNewProject = true;
      this.#frame.clear();
      this.#startWith("0", []);
    });
  }

  get game(): Recording {
    return { seed: this.#seed, moves: this.#played.map(({ move }) => move) };
  }

  focus(): void {
    this.#frame.screen?.focus();
  }

  /** Plays these moves in place of the game so far. */
  follow({ seed, moves }: Recording): void {
    this.#startWith(
      seed,
      moves.map((move) => ({ move, echo: move.kind === "line" ? `> ${move.input}` : null, hasWorked: false })),
    );
  }

  #startWith(seed: string, played: Played[]): void {
    void this.#inTurn(() => {
      this.#seed = seed;
      this.#played = played;
      this.#stopwatch.stop();
      return this.#replay();
    });
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  #move(move: Move, echo: string | null): void {
    void this.#inTurn(async () => {
      if (this.#generation !== this.#core.generation) await this.#replay();
      const latest = await this.#core.ask("move", move);
      if (!latest) return;
      const played = { move, echo, hasWorked: false };
      this.#played.push(played);
      if (latest.turn.scene.status?.turns) this.#stopwatch.start();
      this.#frame.screen?.show(entryOf(latest.exchange, played), latest.turn);
      this.#listeners.onTurn(latest);
    });
  }

  async #replay(): Promise<void> {
    const isNewProject = this.#isNewProject;
    this.#isNewProject = false;
    const request = { game: this.game, isNewProject, script: PLAYER_SCRIPT, styles: PLAYER_STYLES };
    const replayed = await this.#core.ask("replay", request);
    this.#generation = this.#core.generation;
    if (!replayed) return showNote("The game will play here once its errors are mended.");
    const { hasErrors, world, page, earlier, latest } = replayed;
    if (page !== null) await this.#frame.load(page);
    const exchanges = [...earlier, latest.exchange];
    const entries = exchanges.map((exchange, index) => entryOf(exchange, this.#played[index - 1]));
    this.#frame.reveal();
    this.#frame.screen?.showAll(world.cover, entries, latest.turn);
    this.#listeners.onCompiled(world);
    this.#listeners.onTurn(latest);
    if (hasErrors) showNote("The text has errors, so this is the game as it last was without them.");
    else this.#tellOfBreak(entries);
  }

  /** Later commands often fail only because an earlier one did, so the first is the one to name. */
  #tellOfBreak(entries: StudioEntry[]): void {
    const number = entries.findIndex(({ hasStoppedWorking }) => hasStoppedWorking);
    if (number < 0) return showNote();
    const { input, kind } = this.#played[number - 1].move;
    const reply = entries[number].pieces.find((piece) => piece.kind === "text")?.text.slice(0, 160) ?? "";
    const goBack = () => this.#startWith(this.#seed, this.#played.slice(0, number - 1));
    showNote(
      `Command ${number}, “${input || kind}”, no longer works: ${reply}`,
      button("Go back to before it", goBack),
    );
  }
}

/** The opening has no move. */
function entryOf({ pieces, origins, worked }: Exchange, played?: Played): StudioEntry {
  if (played) played.hasWorked ||= worked;
  return { echo: played?.echo ?? null, pieces, origins, hasStoppedWorking: Boolean(played?.hasWorked) && !worked };
}

function showNote(...children: Child[]): void {
  byId("play-note").replaceChildren(...children);
}
