// The text editor. Each file has its own state, so its undo and its cursor outlive a change of tab.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Position, Range, WorkspaceEdit } from "vscode-languageserver-types";
import { byId } from "../page/dom.js";
import { nameOf } from "./language.ts";
import { offsetOf, positionOf, spanOf } from "./positions.ts";
import { toml } from "./toml-colours.ts";
import type { Workspace } from "./workspace.ts";

const BASICS: Extension = [
  lineNumbers(),
  history(),
  bracketMatching(),
  indentOnInput(),
  highlightActiveLine(),
  search({ top: true }),
  syntaxHighlighting(classHighlighter),
  EditorView.lineWrapping,
  // Tab is left alone, so that it leaves the editor as it leaves any field.
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];

export const isToml = (name: string) => name.toLowerCase().endsWith(".toml");

export class Editor {
  /** The name of the file in sight. */
  file = "";
  view = new EditorView({ parent: byId("editor") });
  /** What the project's own TOML files have besides the basics. */
  worldExtensions: Extension[] = [];
  #workspace: Workspace;
  #states = new Map<string, EditorState>();
  #listeners: (() => void)[] = [];
  /** The text of each file before and after each edit that changed several, so that it is undone in all at once. */
  #jointEdits: Map<string, { before: Text; after: Text }>[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.onOpen(() => {
      this.#states.clear();
      this.#jointEdits = [];
      this.file = "";
      this.show(workspace.main);
    });
    workspace.onChange((name) => {
      if (workspace.files.has(name)) return;
      if (name === this.file) this.show(workspace.main);
      this.#states.delete(name);
    });
  }

  onShow(listener: () => void): void {
    this.#listeners.push(listener);
  }

  get cursor(): Position {
    return positionOf(this.view.state.doc, this.view.state.selection.main.head);
  }

  /** Whether the file in sight is one that the language server knows about. */
  get isInWorld(): boolean {
    return isToml(this.file) && this.#workspace.files.has(this.file);
  }

  doc(name: string): Text {
    return this.#state(name).doc;
  }

  /** Lets a file that is not the project's be shown, and not changed. */
  addReadOnly(name: string, text: string): void {
    if (!this.#states.has(name)) this.#states.set(name, this.#newState(name, text, EditorState.readOnly.of(true)));
  }

  show(name: string): void {
    if (name === this.file) return;
    if (this.file) this.#states.set(this.file, this.view.state);
    const state = this.#state(name);
    this.file = name;
    this.view.setState(state);
    this.view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
    for (const listener of this.#listeners) listener();
  }

  /** Shows a place, with the cursor there. */
  reveal(name: string, place: Position | Range): void {
    this.show(name);
    const { doc } = this.view.state;
    const anchor = offsetOf(doc, "start" in place ? place.start : place);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** Changes a file as if by typing, so that it can be undone. */
  change(name: string, changes: ChangeSpec): void {
    this.#dispatch(name, this.#state(name).update({ changes, annotations: isolateHistory.of("full") }));
  }

  replace(name: string, text: string): void {
    this.change(name, { from: 0, to: this.doc(name).length, insert: text });
  }

  apply({ changes = {} }: WorkspaceEdit): void {
    const texts = new Map<string, { before: Text; after: Text }>();
    for (const [uri, edits] of Object.entries(changes)) {
      const name = nameOf(uri);
      const before = this.doc(name);
      this.change(
        name,
        edits.map(({ range, newText }) => ({ ...spanOf(before, range), insert: newText })),
      );
      texts.set(name, { before, after: this.doc(name) });
    }
    if (texts.size > 1) this.#jointEdits.push(texts);
  }

  #dispatch(name: string, transaction: Transaction): void {
    if (name === this.file) return this.view.dispatch(transaction);
    this.#states.set(name, transaction.state);
    this.#workspace.write(name, transaction.newDoc.toString());
  }

  /** Follows an undo or a redo of a joint edit in its other files. One that has been edited since is left as it is. */
  #followHistory(name: string, transaction: Transaction): void {
    const isUndo = transaction.isUserEvent("undo");
    if (!isUndo && !transaction.isUserEvent("redo")) return;
    const [from, to] = isUndo ? (["after", "before"] as const) : (["before", "after"] as const);
    const edit = this.#jointEdits.findLast(
      (texts) => texts.get(name)?.[from].eq(transaction.startState.doc) && texts.get(name)?.[to].eq(transaction.newDoc),
    );
    for (const [other, texts] of edit ?? []) {
      if (other === name || !texts[from].eq(this.doc(other))) continue;
      (isUndo ? undo : redo)({ state: this.#state(other), dispatch: (each) => this.#dispatch(other, each) });
    }
  }

  #state(name: string): EditorState {
    if (name === this.file) return this.view.state;
    const followed = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged) this.#workspace.write(name, state.doc.toString());
      for (const transaction of transactions) this.#followHistory(name, transaction);
    });
    const own = [followed, isToml(name) ? this.worldExtensions : []];
    return this.#states.get(name) ?? this.#newState(name, this.#workspace.text(name), own);
  }

  #newState(name: string, doc: string, own: Extension): EditorState {
    const attributes = EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" });
    return EditorState.create({ doc, extensions: [own, BASICS, attributes, isToml(name) ? toml : []] });
  }
}
