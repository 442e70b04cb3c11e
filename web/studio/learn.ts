// The manual beside the editor, a section at a time. Its examples have buttons that put them to use.

import { byId, find } from "../page/dom.js";
import { type Contents, type ManualPage, newProjectWith } from "./contents.ts";
import type { Editor } from "./editor.ts";
import { type Action, buttons } from "./elements.ts";
import type { Keeper } from "./keeper.ts";
import { confirmThat } from "./notices.ts";
import { positionOf } from "./positions.ts";
import { recall, remember } from "./preferences.ts";
import { changesFor } from "./steps.ts";
import type { Workspace } from "./workspace.ts";

export class Learn {
  #contents: Contents;
  #workspace: Workspace;
  #editor: Editor;
  #keeper: Keeper;
  #pages = find("manual-page", HTMLSelectElement);
  #sections = find("manual-section", HTMLSelectElement);

  constructor(contents: Contents, workspace: Workspace, editor: Editor, keeper: Keeper) {
    this.#contents = contents;
    this.#workspace = workspace;
    this.#editor = editor;
    this.#keeper = keeper;
    this.#pages.replaceChildren(...contents.manual.map(({ title, file }) => new Option(title, file)));
    this.#pages.addEventListener("change", () => this.#show(this.#pages.value, ""));
    this.#sections.addEventListener("change", () => this.#show(this.#pages.value, this.#sections.value));
    byId("previous-step").addEventListener("click", () => this.#step(-1));
    byId("next-step").addEventListener("click", () => this.#step(1));
    byId("toggle-guide").addEventListener("click", () => this.#setOpen(Boolean(byId("learn").hidden)));
    byId("manual").addEventListener("click", (event) => this.#followLink(event));
    const [file = "", anchor = ""] = recall("manual")?.split("#") ?? [];
    this.#show(file, anchor);
    this.#setOpen(recall("guide") !== "closed");
  }

  #setOpen(isOpen: boolean): void {
    byId("learn").hidden = !isOpen;
    byId("toggle-guide").ariaExpanded = String(isOpen);
    remember("guide", isOpen ? "open" : "closed");
  }

  #page(file: string): ManualPage {
    return this.#contents.manual.find((page) => page.file === file) ?? this.#contents.manual[0];
  }

  #step(by: number): void {
    const all = this.#contents.manual.flatMap(({ file, sections }) => sections.map(({ anchor }) => ({ file, anchor })));
    const index = all.findIndex(({ file, anchor }) => file === this.#pages.value && anchor === this.#sections.value);
    const next = all[index + by];
    if (next) this.#show(next.file, next.anchor);
  }

  /** The build has written each link within the manual as `#FILE#ANCHOR`. */
  #followLink(event: MouseEvent): void {
    const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!address || !address.startsWith("#")) return;
    event.preventDefault();
    const [, file, anchor] = address.split("#");
    this.#show(file, anchor);
    byId("manual").focus({ preventScroll: true });
  }

  #show(file: string, anchor: string): void {
    const page = this.#page(file);
    const { sections } = page;
    const index = Math.max(
      0,
      sections.findIndex(({ html }) => html.includes(`data-anchor="${anchor}"`)),
    );
    this.#pages.value = page.file;
    this.#sections.replaceChildren(...sections.map((section) => new Option(section.title, section.anchor)));
    this.#sections.selectedIndex = index;
    byId("step-number").textContent = `${index + 1} of ${sections.length}`;
    const manual = byId("manual");
    manual.innerHTML = sections[index].html;
    for (const block of manual.querySelectorAll("pre")) {
      const action = this.#actionFor(block.dataset.fence ?? "", block.textContent ?? "");
      if (action) block.after(buttons(action));
    }
    manual.scrollTop = 0;
    manual.querySelector(`h3[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView({ block: "start" });
    remember("manual", `${page.file}#${sections[index].anchor}`);
  }

  /** `fence` is what follows the backticks of a block, which says what kind of example it is. */
  #actionFor(fence: string, text: string): Action | null {
    const isInGuide = this.#pages.selectedIndex === 0;
    if (fence === "toml new") return ["Start a new game with this", () => this.#startWith(text)];
    if (isInGuide && /^toml (step|mistake)$/.test(fence)) return ["Put this in my game", () => this.#add(text)];
    if (!/^toml( whole| file=.*)?$/.test(fence)) return null;
    const project = { main: "example.toml", files: new Map([["example.toml", text]]) };
    return ["Open this as a project", () => this.#keeper.openNew(project)];
  }

  /** Such a block is all that follows the line with a new game's id. */
  #startWith(text: string): void {
    this.#keeper.openAndKeep(newProjectWith(this.#contents.starter, text));
  }

  #add(step: string): void {
    const { main } = this.#workspace;
    const changes = changesFor(step, this.#workspace.text(main));
    if (changes.length === 0) return confirmThat("Your game has that already.");
    const first = positionOf(this.#editor.doc(main), Math.min(...changes.map(({ from }) => from)));
    this.#editor.change(main, changes);
    this.#editor.reveal(main, first);
    const replaced = changes.flatMap(({ replaces }) => (replaces ? [`\`${replaces}\``] : []));
    if (replaced.length > 0)
      confirmThat(`The guide’s ${replaced.join(" and ")} has replaced yours. Ctrl+Z undoes that.`);
  }
}
