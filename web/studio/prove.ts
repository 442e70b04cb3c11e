// "Can it always be won?" The solver has a worker to itself, which is ended to stop it.

import { byId, find } from "../page/dom.js";
import { Core, Interrupted } from "./core.ts";
import { type Child, count, errorMessage, linkButton, paragraph, rows, span, withCode } from "./elements.ts";
import type { Play } from "./play.ts";
import { describePlace } from "./positions.ts";
import type { Workspace } from "./workspace.ts";

const STYLE_OF_VERDICT = { sound: "good", flawed: "error", undecided: "warning" };

export class Prove {
  #core: Core;
  #play: Play;
  #goToSource: (place: Place) => void;
  #stage = "";
  #found: Discovery[] = [];
  #invitation = byId("verdict").textContent ?? "";
  /** It is shown once the world has been edited, for the findings may then be untrue. */
  #outdated = span("faint", " The world has been edited since. Ask again.");

  constructor(module: ArrayBuffer, workspace: Workspace, play: Play, goToSource: (place: Place) => void) {
    this.#core = new Core(module, workspace, { onNews: (news) => this.#hear(news) });
    this.#play = play;
    this.#goToSource = goToSource;
    byId("solve").addEventListener("click", () => void this.#solve());
    byId("stop").addEventListener("click", () => this.#core.stop());
    workspace.onChange((name) => {
      if (name.endsWith(".toml")) this.#outdated.hidden = false;
    });
    workspace.onOpen(() => {
      this.#core.stop();
      // The run that was stopped has its say first.
      setTimeout(() => this.#show([], [], this.#invitation));
    });
  }

  async #solve(): Promise<void> {
    const started = Date.now();
    const seconds = () => Math.round((Date.now() - started) / 1000);
    const ticker = setInterval(() => (byId("stage").textContent = `${this.#stage}, ${seconds()} s`), 250);
    this.#found = [];
    this.#stage = "Starting";
    this.#outdated.hidden = true;
    this.#setRunning(true);
    this.#show([], [], "Working. What is found appears here at once.");
    try {
      const { verdict, answer, discoveries, notes } = await this.#core.ask("solve", {});
      this.#show(discoveries, notes, span(STYLE_OF_VERDICT[verdict], ...withCode(answer)), this.#outdated);
    } catch (error) {
      const stopped = `Stopped after ${seconds()} s, with no proof. Whatever is listed here is real.`;
      const failed = `The solver could not run: ${errorMessage(error)}.`;
      this.#show(this.#found, [], error instanceof Interrupted ? stopped : failed, this.#outdated);
    } finally {
      clearInterval(ticker);
      this.#setRunning(false);
      // That gives the solver's memory back.
      this.#core.stop();
    }
  }

  #setRunning(isRunning: boolean): void {
    const [idle, active] = (isRunning ? ["solve", "stop"] : ["stop", "solve"]).map((id) => find(id, HTMLButtonElement));
    const hadFocus = document.activeElement === idle;
    idle.disabled = true;
    active.disabled = false;
    if (hadFocus) active.focus();
    byId("solving").hidden = !isRunning;
    byId("stage").textContent = "";
  }

  #hear(news: SolverNews): void {
    if ("stage" in news) {
      this.#stage = news.stage;
    } else {
      this.#found.push(news.found);
      byId("solution").replaceChildren(rows(this.#found.map((each) => this.#row(each))));
    }
  }

  #show(discoveries: Discovery[], notes: string[], ...verdict: Child[]): void {
    byId("verdict").replaceChildren(...verdict);
    const drawn = notes.map((note) => paragraph(...withCode(note)));
    byId("solution").replaceChildren(rows(discoveries.map((each) => this.#row(each))), ...drawn);
  }

  #row({ title, reason, game, place }: Discovery): Child[] {
    const show = () => {
      if (game) this.#play.follow(game);
      if (place) this.#goToSource(place);
    };
    const length = game ? `, in ${count(game.moves.length, "command")}` : "";
    const where = place ? span("faint", describePlace(place)) : "";
    return [linkButton(title + length, show), where, ...(reason ? [paragraph(...withCode(reason))] : [])];
  }
}
