// The editor's own search covers the file in sight. This says when it finds nothing, and which other files have a match.

import { getSearchQuery, openSearchPanel, type SearchQuery, searchPanelOpen, setSearchQuery } from "@codemirror/search";
import { EditorView } from "@codemirror/view";
import { byId } from "../page/dom.js";
import { type Editor, isToml } from "./editor.ts";
import { linkButton } from "./elements.ts";
import { positionOf } from "./positions.ts";
import { afterPause } from "./schedule.ts";
import type { Workspace } from "./workspace.ts";

export class Finding {
  #workspace: Workspace;
  #editor: Editor;

  constructor(workspace: Workspace, editor: Editor) {
    this.#workspace = workspace;
    this.#editor = editor;
    const showNoteSoon = afterPause(150, async () => this.#showNote());
    const followed = EditorView.updateListener.of(({ startState, state, docChanged }) => {
      const isToggled = searchPanelOpen(startState) !== searchPanelOpen(state);
      if (isToggled || docChanged || getSearchQuery(startState) !== getSearchQuery(state)) showNoteSoon();
    });
    editor.worldExtensions.push(followed);
    editor.onShow(showNoteSoon);
    byId("find").addEventListener("click", () => openSearchPanel(editor.view));
  }

  #firstMatch(query: SearchQuery, file: string): number | null {
    const first = query.getCursor(this.#editor.doc(file)).next();
    return first.done ? null : first.value.from;
  }

  #showNote(): void {
    const { file, view, isInWorld } = this.#editor;
    const query = getSearchQuery(view.state);
    const note = byId("find-note");
    note.replaceChildren();
    if (!isInWorld || !searchPanelOpen(view.state) || !query.valid) return;
    const files = [...this.#workspace.files.keys()].filter(isToml);
    const others = files.filter((name) => name !== file && this.#firstMatch(query, name) !== null);
    const links = others.map((name) => linkButton(name, () => this.#goTo(query, name)));
    const isHere = this.#firstMatch(query, file) !== null;
    if (others.length > 0) note.append(isHere ? "Also found in" : "Not in this file, but found in", ...links);
    else if (!isHere) note.append("Not found.");
  }

  #goTo(query: SearchQuery, file: string): void {
    const { view } = this.#editor;
    this.#editor.reveal(file, positionOf(this.#editor.doc(file), this.#firstMatch(query, file) ?? 0));
    openSearchPanel(view);
    view.dispatch({ effects: setSearchQuery.of(query) });
  }
}
