// Finding one's way in a world: the outline, definitions and uses, and renaming.

import { EditorView, keymap } from "@codemirror/view";
import type { DocumentSymbol, Location } from "vscode-languageserver-types";
import { byId, createElement, find } from "../page/dom.js";
import { askForText, closing, showDialog } from "./dialog.ts";
import type { Editor } from "./editor.ts";
import { count, errorMessage, linkButton, rows } from "./elements.ts";
import type { Keeper } from "./keeper.ts";
import { type Language, nameOf } from "./language.ts";
import { notify, OUTCOME, removeNotice } from "./notices.ts";
import { spanOf } from "./positions.ts";

const NO_NAME = "Put the cursor on an id of your own, such as a room’s, and try again.";

export class Navigation {
  #editor: Editor;
  #language: Language;
  #keeper: Keeper;
  #outline = find("outline", HTMLSelectElement);
  #symbols: DocumentSymbol[] = [];

  constructor(editor: Editor, language: Language, keeper: Keeper) {
    this.#editor = editor;
    this.#language = language;
    this.#keeper = keeper;
    const commands = [
      { id: "definition", key: "F12", run: () => this.#run(() => this.#goToDefinition()) },
      { id: "references", key: "Shift-F12", run: () => this.#run(() => this.#listUses()) },
      { id: "rename", key: "F2", run: () => this.#run(() => this.#rename()) },
    ];
    for (const { id, run } of commands) byId(id).addEventListener("click", run);
    const click = (event: MouseEvent) => (event.ctrlKey || event.metaKey) && commands[0].run();
    editor.worldExtensions.push(keymap.of(commands), EditorView.domEventHandlers({ click }));
    this.#outline.addEventListener("change", () => this.#goToOutlined());
    editor.onShow(() => void this.#showOutline());
    language.onChecked(() => void this.#showOutline());
  }

  /** Returns true, which tells CodeMirror that the key has been used. */
  #run(command: () => Promise<void>): true {
    removeNotice(OUTCOME);
    command().catch((error) => notify(OUTCOME, errorMessage(error) || NO_NAME));
    return true;
  }

  #reveal({ uri, range }: Location): void {
    this.#editor.reveal(nameOf(uri), range);
  }

  async #goToDefinition(): Promise<void> {
    const { file, cursor: position } = this.#editor;
    const [found] = [(await this.#language.ask("definition", file, { position })) ?? []].flat();
    if (!found) throw new Error(NO_NAME);
    this.#reveal(found);
  }

  async #listUses(): Promise<void> {
    const { file, cursor: position } = this.#editor;
    const uses = await this.#language.ask("references", file, { position, context: { includeDeclaration: true } });
    if (!uses?.length) throw new Error(NO_NAME);
    const row = (use: Location) => {
      const line = this.#editor.doc(nameOf(use.uri)).line(use.range.start.line + 1);
      const go = closing(() => this.#reveal(use));
      return [
        linkButton(`${nameOf(use.uri)}, line ${line.number}`, go),
        createElement("code", "", [line.text.slice(0, 120)]),
      ];
    };
    showDialog(count(uses.length, "place"), [rows(uses.map(row))]);
  }

  async #rename(): Promise<void> {
    const { file, cursor: position } = this.#editor;
    const found = await this.#language.ask("prepareRename", file, { position });
    if (!found) throw new Error(NO_NAME);
    const doc = this.#editor.doc(file);
    const { from, to } = spanOf(doc, "range" in found ? found.range : found);
    const old = doc.sliceString(from, to);
    const accept = async (newName: string) => {
      const edit = await this.#language.ask("rename", file, { position, newName });
      if (!edit) throw new Error(NO_NAME);
      this.#keeper.keepVersion();
      this.#editor.apply(edit);
    };
    askForText({ title: `Rename ${old} everywhere`, label: "New id", suggestion: old, verb: "Rename", accept });
  }

  async #showOutline(): Promise<void> {
    const { file, isInWorld } = this.#editor;
    for (const id of ["definition", "references", "rename"]) find(id, HTMLButtonElement).disabled = !isInWorld;
    const tables = isInWorld ? await this.#language.ask("documentSymbol", file) : [];
    if (!tables || file !== this.#editor.file) return;
    this.#symbols = [];
    const entry = (symbol: DocumentSymbol) => {
      const label = symbol.detail ? `${symbol.name} (${symbol.detail})` : symbol.name;
      return new Option(label, String(this.#symbols.push(symbol) - 1));
    };
    const group = (table: DocumentSymbol) =>
      table.children?.length
        ? Object.assign(createElement("optgroup", "", table.children.map(entry)), { label: table.name })
        : entry(table);
    this.#outline.replaceChildren(new Option("Go to…", ""), ...tables.map(group));
  }

  #goToOutlined(): void {
    const symbol = this.#outline.value && this.#symbols[Number(this.#outline.value)];
    if (!symbol) return;
    this.#editor.reveal(this.#editor.file, symbol.selectionRange);
    // Each arrow key changes the choice in a closed list, so the list keeps the focus.
    this.#outline.focus();
  }
}
