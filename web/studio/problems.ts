// The world's errors and warnings: marked in the text, and listed under it with their fixes.

import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { keymap } from "@codemirror/view";
import type * as Lsp from "vscode-languageserver-types";
import { button, byId, createElement } from "../page/dom.js";
import type { Editor } from "./editor.ts";
import { type Child, linkButton, paragraph, rows, span, withCode } from "./elements.ts";
import { type Language, nameOf } from "./language.ts";
import { spanOf } from "./positions.ts";
import type { Workspace } from "./workspace.ts";

interface Problem {
  file: string;
  range: Lsp.Range;
  message: string;
  severity: "error" | "warning";
  fixes: Lsp.CodeAction[];
  /** Other places that have a part in it. */
  related: Lsp.DiagnosticRelatedInformation[];
}

const LSP_WARNING = 2;

export class Problems {
  #workspace: Workspace;
  #editor: Editor;
  #language: Language;
  #problems: Problem[] = [];
  /** The version of the text that the problems are about. */
  #version = -1;

  constructor(workspace: Workspace, editor: Editor, language: Language) {
    this.#workspace = workspace;
    this.#editor = editor;
    this.#language = language;
    editor.worldExtensions.push(lintGutter(), keymap.of([{ key: "F8", run: nextDiagnostic }]));
    editor.onShow(() => this.#mark());
    language.onChecked(() => void this.#update());
  }

  get #isCurrent(): boolean {
    return this.#version === this.#workspace.version;
  }

  async #update(): Promise<void> {
    const { version } = this.#workspace;
    const all = [...this.#language.diagnostics].flatMap(([file, list]) => list.map((each) => this.#read(file, each)));
    const problems = await Promise.all(all);
    if (version !== this.#workspace.version) return;
    this.#version = version;
    this.#problems = problems;
    this.#mark();
    this.#list();
  }

  async #read(file: string, diagnostic: Lsp.Diagnostic): Promise<Problem> {
    const { range, message } = diagnostic;
    const actions = await this.#language.ask("codeAction", file, { range, context: { diagnostics: [diagnostic] } });
    const isForThis = (action: Lsp.CodeAction) => action.diagnostics?.some((mended) => mended.message === message);
    return {
      file,
      range,
      message: typeof message === "string" ? message : message.value,
      severity: diagnostic.severity === LSP_WARNING ? "warning" : "error",
      fixes: actions?.filter(isForThis) ?? [],
      related: diagnostic.relatedInformation ?? [],
    };
  }

  /** A fix for older text would change the wrong place. The list is about to be replaced, so it does nothing. */
  #fix({ edit }: Lsp.CodeAction, file: string, range: Lsp.Range): void {
    if (!edit || !this.#isCurrent) return;
    this.#editor.reveal(file, range);
    this.#editor.apply(edit);
  }

  #mark(): void {
    if (!this.#isCurrent || !this.#editor.isInWorld) return;
    const { view, file } = this.#editor;
    const mark = ({ range, message, severity, fixes }: Problem): Diagnostic => ({
      ...spanOf(view.state.doc, range),
      message,
      severity,
      renderMessage: () => span("", ...withCode(message)),
      actions: fixes.map((fix) => ({ name: fix.title, apply: () => this.#fix(fix, file, range) })),
    });
    view.dispatch(setDiagnostics(view.state, this.#problems.filter((problem) => problem.file === file).map(mark)));
  }

  #list(): void {
    const problems = this.#problems;
    const worst = problems.some(({ severity }) => severity === "error") ? "error" : "warning";
    byId("problems-tab").replaceChildren("Problems", problems.length > 0 ? span(worst, ` (${problems.length})`) : "");
    const list = rows(problems.map((problem) => this.#row(problem)));
    byId("problems").replaceChildren(problems.length > 0 ? list : paragraph(span("good", "No problems.")));
  }

  #row({ file, range, message, severity, fixes, related }: Problem): Child[] {
    const others = related.map((other) =>
      paragraph(this.#link(nameOf(other.location.uri), other.location.range), ": ", ...withCode(other.message)),
    );
    const words = createElement("div", "message", withCode(message));
    const menders = fixes.map((fix) => button(fix.title.replaceAll("`", ""), () => this.#fix(fix, file, range)));
    return [
      span(severity, severity === "error" ? "Error" : "Warning"),
      this.#link(file, range),
      words,
      ...others,
      ...menders,
    ];
  }

  #link(file: string, range: Lsp.Range): HTMLElement {
    return linkButton(`${file}, line ${range.start.line + 1}`, () => this.#editor.reveal(file, range));
  }
}
