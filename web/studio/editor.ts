// The text editor. Each file has its own state, so its undo and its cursor outlive a change of tab.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type Extension, type Text } from "@codemirror/state";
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

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.onOpen(() => {
      this.#states.clear();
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
    if (name === this.file) return this.view.dispatch({ changes });
    const { state } = this.#state(name).update({ changes });
    this.#states.set(name, state);
    this.#workspace.write(name, state.doc.toString());
  }

  replace(name: string, text: string): void {
    this.change(name, { from: 0, to: this.doc(name).length, insert: text });
  }

  apply({ changes = {} }: WorkspaceEdit): void {
    for (const [uri, edits] of Object.entries(changes)) {
      const doc = this.doc(nameOf(uri));
      this.change(
        nameOf(uri),
        edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText })),
      );
    }
  }

  #state(name: string): EditorState {
    if (name === this.file) return this.view.state;
    const followed = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.#workspace.write(name, state.doc.toString());
    });
    const own = [followed, isToml(name) ? this.worldExtensions : []];
    return this.#states.get(name) ?? this.#newState(name, this.#workspace.text(name), own);
  }

  #newState(name: string, doc: string, own: Extension): EditorState {
    const attributes = EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" });
    return EditorState.create({ doc, extensions: [own, BASICS, attributes, isToml(name) ? toml : []] });
  }
}
