// The project's files: their tabs, and adding, renaming and deleting them.

import { button, byId, createElement, find } from "../page/dom.js";
import { base64 } from "./bytes.ts";
import type { Core } from "./core.ts";
import { askForText, closeDialog, closing, showDialog } from "./dialog.ts";
import { type Editor, isToml } from "./editor.ts";
import { type Action, buttons, linkButton, paragraph, rows, span, withCode } from "./elements.ts";
import type { Keeper } from "./keeper.ts";
import { isSafePath } from "./opening.ts";
import type { Workspace } from "./workspace.ts";

const LIBRARY_NOTE =
  "This is the library, which every world shares. To change one of its sentences, copy that line under " +
  "`[messages]` in your own file. To change what happens, write a rule.";

export class ProjectFiles {
  #workspace: Workspace;
  #editor: Editor;
  #keeper: Keeper;
  #core: Core;
  /** The files that the world read when it last had no errors. */
  #included: string[] | null = null;
  #tabNames = "";

  constructor(workspace: Workspace, editor: Editor, keeper: Keeper, core: Core) {
    this.#workspace = workspace;
    this.#editor = editor;
    this.#keeper = keeper;
    this.#core = core;
    workspace.onOpen(() => (this.#included = null));
    workspace.onChange(() => this.#showTabs());
    editor.onShow(() => {
      this.#showTabs();
      this.#showImage();
      this.#showNote();
    });
    byId("file-menu").addEventListener("click", () => this.#openMenu());
  }

  setIncluded(names: string[]): void {
    this.#included = names;
    this.#showNote();
  }

  /** Adds a file's name to the `include` list of the main file. */
  async include(name: string): Promise<void> {
    const { main, version } = this.#workspace;
    const text = await this.#core.ask("include", { name });
    if (version === this.#workspace.version) this.#editor.replace(main, text);
  }

  /** The main file comes first, and then the world's other files. */
  get #names(): string[] {
    const { main, files } = this.#workspace;
    const others = [...files.keys()].toSorted((a, b) => Number(isToml(b)) - Number(isToml(a)) || a.localeCompare(b));
    return [...new Set([main, ...others])];
  }

  /** Tests and images have a tab only while they are in sight. */
  #showTabs(): void {
    const names = [...new Set([...this.#names.filter(isToml), this.#editor.file])];
    if (names.join("\n") !== this.#tabNames) {
      this.#tabNames = names.join("\n");
      byId("files").replaceChildren(...names.map((name) => button(name, () => this.#editor.show(name))));
    }
    for (const [index, tab] of [...byId("files").children].entries()) {
      const isCurrent = names[index] === this.#editor.file;
      if (isCurrent && tab.ariaCurrent !== "true") tab.scrollIntoView({ block: "nearest", inline: "nearest" });
      tab.ariaCurrent = String(isCurrent);
    }
  }

  #showImage(): void {
    const { file } = this.#editor;
    const contents = this.#workspace.files.get(file);
    const isImage = contents instanceof Uint8Array;
    byId("editor").hidden = isImage;
    byId("image").hidden = !isImage;
    if (!isImage) return;
    // A browser tells an image's format from its bytes, whatever the type says.
    const image = Object.assign(createElement("img"), { src: `data:image/png;base64,${base64(contents)}`, alt: file });
    byId("image").replaceChildren(image, paragraph(`${Math.ceil(contents.length / 1000)} kB`));
  }

  #showNote(): void {
    const { file, isInWorld } = this.#editor;
    const note = byId("file-note");
    note.replaceChildren();
    if (!this.#workspace.files.has(file)) {
      note.append(span("", ...withCode(LIBRARY_NOTE)));
    } else if (isInWorld && this.#included?.includes(file) === false) {
      note.append(
        "The game does not include this file.",
        button("Include it", () => void this.include(file)),
      );
    }
    note.hidden = !note.hasChildNodes();
  }

  #openMenu(): void {
    const { file } = this.#editor;
    const actions: Action[] = [
      ["New file", () => this.#create()],
      ["Add an image or a file", () => find("add-files", HTMLInputElement).click()],
    ];
    if (this.#workspace.files.has(file)) actions.push([`Rename ${file}`, () => this.#rename(file)]);
    if (this.#workspace.files.has(file) && file !== this.#workspace.main) {
      actions.push([`Delete ${file}`, () => this.#delete(file)]);
    }
    const list = this.#names.map((name) => [
      linkButton(
        name,
        closing(() => this.#editor.show(name)),
      ),
    ]);
    const hint = paragraph("You can also drop an image or a file on the studio.");
    showDialog("Files", [buttons(...actions.map(([label, act]): Action => [label, closing(act)])), hint, rows(list)]);
  }

  #checkName(name: string): void {
    if (!isSafePath(name))
      throw new Error("A name can have letters, digits, spaces, `-`, `_` and `.`, and `/` after a folder.");
    const isTaken = [...this.#workspace.files.keys()].some((other) => other.toLowerCase() === name.toLowerCase());
    if (isTaken) throw new Error(`There is a file called \`${name}\` already.`);
  }

  #create(): void {
    const accept = async (answer: string) => {
      const name = /\.(toml|transcript)$/.test(answer) ? answer : `${answer}.toml`;
      this.#checkName(name);
      this.#workspace.write(name, "");
      this.#editor.show(name);
      // If the main file is too broken to take it now, the file's own note offers that later.
      if (isToml(name)) await this.include(name).catch(() => {});
      closeDialog();
      this.#editor.view.focus();
    };
    askForText({ title: "New file", label: "Its name", suggestion: "people.toml", verb: "Create", accept });
  }

  /** The main file's tests are named after it, so they are renamed with it. */
  #rename(old: string): void {
    const workspace = this.#workspace;
    const move = (from: string, to: string) => {
      workspace.write(to, workspace.files.get(from) ?? "");
      workspace.write(from, null);
    };
    const accept = (answer: string) => {
      const ending = old.slice(old.lastIndexOf("."));
      const name = answer.endsWith(ending) ? answer : answer + ending;
      this.#checkName(name);
      if (old === workspace.main && name.includes("/")) throw new Error("The main file cannot be in a folder.");
      this.#keeper.keepVersion();
      const oldStem = workspace.stem;
      if (old === workspace.main) workspace.main = name;
      move(old, name);
      const tests = [...workspace.files.keys()].filter(
        (each) => each.startsWith(`${oldStem}.`) && each.endsWith(".transcript"),
      );
      for (const test of workspace.stem === oldStem ? [] : tests) {
        move(
          test,
          workspace.freeName(workspace.stem + test.slice(oldStem.length, -".transcript".length), ".transcript"),
        );
      }
      this.#editor.show(name);
    };
    askForText({ title: `Rename ${old}`, label: "New name", suggestion: old, verb: "Rename", accept });
  }

  #delete(name: string): void {
    const remove = () => {
      this.#keeper.keepVersion();
      this.#workspace.write(name, null);
    };
    showDialog(`Delete ${name}?`, [paragraph("“Earlier versions” can bring it back.")], ["Delete", closing(remove)]);
  }
}
