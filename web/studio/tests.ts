// Transcripts as tests: keeping the play so far, running them all, and accepting what has changed.

import { button, byId, createElement } from "../page/dom.js";
import type { Core } from "./core.ts";
import { askForText, closing, showDialog } from "./dialog.ts";
import type { Editor } from "./editor.ts";
import { type Child, count, errorMessage, linkButton, paragraph, rows, span, withCode } from "./elements.ts";
import type { Keeper } from "./keeper.ts";
import type { Play } from "./play.ts";
import { describePlace } from "./positions.ts";
import type { Workspace } from "./workspace.ts";

/** One early change can alter every later reply, so all but the first few are folded away. */
const DIFFERENCES_SHOWN = 5;
const NO_LONGER_WINS = "These commands used to win the game, and no longer do.";

interface Parts {
  workspace: Workspace;
  core: Core;
  editor: Editor;
  keeper: Keeper;
  play: Play;
  goToSource(place: Place): void;
}

const hasPassed = ({ error, differences }: TestResult) => error === null && differences.length === 0;

function drawChanges(changes: Change[], tag: "del" | "ins"): HTMLElement {
  const parts = changes.map(({ text, isChanged }) => (isChanged ? createElement(tag, "", [text]) : text));
  return createElement("pre", "", parts);
}

function confirmLossOfWin(accept: () => void): void {
  const advice = "If the game has changed on purpose, win it again and keep that play instead.";
  showDialog(
    "Accept a test that does not win?",
    [paragraph(`${NO_LONGER_WINS} ${advice}`)],
    ["Accept", closing(accept)],
  );
}

export class Tests {
  #parts: Parts;
  #invitation = byId("tests-summary").textContent ?? "";
  #showsResults = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    byId("keep-test").addEventListener("click", () => this.#keep());
    byId("run-tests").addEventListener("click", () => void this.#runAll());
    parts.workspace.onOpen(() => this.#invite());
    parts.workspace.onChange(() => this.#markStale());
  }

  #invite(): void {
    const tests = [...this.#parts.workspace.files.keys()].filter((name) => name.endsWith(".transcript")).length;
    this.#show([], tests > 0 ? `This project has ${count(tests, "test")}. ` : "", this.#invitation);
  }

  #markStale(): void {
    if (!this.#showsResults) return;
    this.#showsResults = false;
    byId("tests-summary").append(" ", span("warning", "The project has been edited since."));
  }

  #show(results: Child[][], ...summary: Child[]): void {
    this.#showsResults = results.length > 0;
    byId("tests-summary").replaceChildren(...summary);
    byId("test-results").replaceChildren(rows(results));
  }

  /** `advent test` finds the transcripts whose names start as the world's does. */
  #keep(): void {
    const { workspace, core, play } = this.#parts;
    const accept = async (answer: string) => {
      const label = answer.match(/[\p{L}\p{N}_-]+/gu)?.join("-") ?? "play";
      const text = await core.ask("transcript", play.game);
      workspace.write(workspace.freeName(`${workspace.stem}.${label}`, ".transcript"), text);
      void this.#runAll();
    };
    askForText({ title: "Keep this play as a test", label: "Its name", suggestion: "play", verb: "Keep", accept });
  }

  async #runAll(): Promise<void> {
    const { workspace, core } = this.#parts;
    const { files } = workspace.copy();
    const { version } = workspace;
    this.#show([], "Running…");
    try {
      const results = await core.ask("test", {});
      const failed = results.filter((result) => !hasPassed(result)).length;
      const summary = span(failed > 0 ? "error" : "good", `${count(results.length, "test")}: ${failed} failed.`);
      const drawn = results.map((result) => this.#row(result, files.get(result.file)));
      this.#show(drawn, results.length > 0 ? summary : "There are no tests yet. Play the game, and keep that play.");
      if (version !== workspace.version) this.#markStale();
    } catch (error) {
      this.#show([], span("error", `The tests could not be run: ${errorMessage(error)}.`));
    }
  }

  /** `tested` is the transcript's text at the time. */
  #row(result: TestResult, tested: unknown): Child[] {
    const { editor, goToSource } = this.#parts;
    const { file, error, place, differences, noLongerWins, accepted } = result;
    const row: Child[] = [
      hasPassed(result) ? span("good", "Passed") : span("error", "Failed"),
      linkButton(file, () => editor.show(file)),
    ];
    if (accepted !== null) {
      const accept = () => this.#accept(file, tested, accepted);
      row.push(button("Accept the new replies", noLongerWins ? () => confirmLossOfWin(accept) : accept));
    }
    if (noLongerWins) row.push(paragraph(span("error", NO_LONGER_WINS)));
    if (error)
      row.push(
        paragraph(...withCode(error), " ", place ? linkButton(describePlace(place), () => goToSource(place)) : ""),
      );
    const drawn = differences.map((difference) => this.#difference(file, difference));
    const others = drawn.splice(DIFFERENCES_SHOWN);
    row.push(...drawn);
    const summary = createElement("summary", "", [count(others.length, "more difference")]);
    if (others.length > 0) row.push(createElement("details", "", [summary, ...others]));
    return row;
  }

  #difference(file: string, { line, input, expected, actual }: ChangedReply): HTMLElement {
    const go = () => this.#parts.goToSource({ file, line: Math.max(line, 1), column: 1 });
    const sides = [
      span("faint", "Was"),
      span("faint", "Now"),
      drawChanges(expected, "del"),
      drawChanges(actual, "ins"),
    ];
    return createElement("div", "", [
      paragraph(linkButton(input === null ? "The opening" : `> ${input}`, go)),
      createElement("div", "difference", sides),
    ]);
  }

  /** A transcript that has been edited since it was run is run again, and not written over. */
  #accept(file: string, tested: unknown, accepted: string): void {
    const { workspace, editor, keeper } = this.#parts;
    if (workspace.files.get(file) === tested) {
      keeper.keepVersion();
      editor.replace(file, accepted);
    }
    byId("run-tests").focus();
    void this.#runAll();
  }
}
