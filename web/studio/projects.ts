// The dialogs that open a project: a new one, a stored one, an example, a file, a link or an earlier version.

import { button, byId, createElement, find } from "../page/dom.js";
import { type Contents, newProject, newProjectWith, type PackedProject, unpackProject } from "./contents.ts";
import type { Core } from "./core.ts";
import { askForText, closing, showDialog } from "./dialog.ts";
import {
  type Action,
  buttons,
  type Child,
  count,
  errorMessage,
  linkButton,
  paragraph,
  rows,
  span,
} from "./elements.ts";
import type { Keeper } from "./keeper.ts";
import { confirmThat, notify, OUTCOME } from "./notices.ts";
import { projectOf, type RawFile, readFile } from "./opening.ts";
import { downloadProject, filesOfLink, isProjectLink } from "./sharing.ts";
import { readVersions, type StoredProject, type Version } from "./store.ts";

const EMPTY_GAME = `title = "Untitled"
start = "first_room"

[rooms.first_room]
description = "Nothing is here yet."
`;

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
const heading = (text: string) => createElement("h3", "", [text]);

export class Projects {
  #keeper: Keeper;
  #core: Core;
  #contents: Contents;

  constructor(keeper: Keeper, core: Core, contents: Contents) {
    this.#keeper = keeper;
    this.#core = core;
    this.#contents = contents;
    byId("projects").addEventListener("click", () => void this.#showAll());
    byId("versions").addEventListener("click", () => void this.#showVersions());
    for (const picker of [find("open-files", HTMLInputElement), find("open-folder", HTMLInputElement)]) {
      picker.addEventListener("change", async () => {
        await this.openFiles([...(picker.files ?? [])]);
        picker.value = "";
      });
    }
    addEventListener("hashchange", () => void this.openLinkInAddress());
  }

  async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    try {
      await this.#open(await Promise.all(files.map(readFile)));
    } catch (error) {
      notify(OUTCOME, `\`${files[0].name}\` was not opened: ${errorMessage(error)}. Nothing has changed.`);
    }
  }

  /** Returns whether the address held a project. It is taken out of the address, so that a reload makes no second copy. */
  async openLinkInAddress(): Promise<boolean> {
    const { href } = location;
    if (!isProjectLink(href)) return false;
    history.replaceState({ project: this.#keeper.id }, "", href.split("#")[0]);
    try {
      await this.#open(filesOfLink(href));
      return true;
    } catch (error) {
      notify(OUTCOME, `The project was not opened: ${errorMessage(error)}.`);
      return false;
    }
  }

  async #open(files: RawFile[]): Promise<void> {
    const { project, skipped } = await projectOf(files, this.#core);
    this.#keeper.openAndKeep(project);
    const news = `\`${project.main}\` is open as a new project. Your others are under Projects.`;
    if (skipped.length === 0) confirmThat(news);
    else notify(OUTCOME, `${news} These files were left out: ${skipped.slice(0, 5).join(", ")}.`);
  }

  async #showAll(): Promise<void> {
    const stored = await this.#keeper.all();
    const example = (each: PackedProject & { title: string }): Action => [
      each.title,
      closing(() => this.#keeper.openNew(unpackProject(each))),
    ];
    showDialog("Projects", [
      buttons(
        ["New game", closing(() => this.#keeper.openNew(newProject(this.#contents.starter)))],
        ["Empty game", closing(() => this.#keeper.openNew(newProjectWith(this.#contents.starter, EMPTY_GAME)))],
        ["Open files", closing(() => byId("open-files").click())],
        ["Open a folder", closing(() => byId("open-folder").click())],
        ["Open a link", closing(() => this.#askForLink())],
      ),
      paragraph(span("faint", "You can open a world’s files, a zip that you downloaded, or an exported page.")),
      heading("In this browser"),
      stored.length > 0 ? rows(stored.map((record) => this.#row(record))) : paragraph("None yet."),
      heading("Whole games"),
      buttons(...this.#contents.worlds.map(example)),
      heading("Recipes"),
      buttons(...this.#contents.recipes.map(example)),
    ]);
  }

  #row(record: StoredProject): Child[] {
    const name = record.title || record.main;
    const details = span("faint", `${count(record.files.size, "file")}, ${when(record.savedAt)}`);
    if (record.id === this.#keeper.id) return [span("", name), details, span("good", "open now")];
    const remove = button(
      "Delete",
      closing(() => this.#confirmDeletion(record, name)),
    );
    remove.ariaLabel = `Delete ${name}`;
    return [
      linkButton(
        name,
        closing(() => this.#keeper.open(record)),
      ),
      details,
      remove,
    ];
  }

  #confirmDeletion(record: StoredProject, name: string): void {
    showDialog(
      `Delete ${name}?`,
      [paragraph("Its earlier versions go with it, and nothing can bring them back.")],
      ["Download it first", () => downloadProject(record, record.title)],
      ["Delete for good", closing(() => this.#keeper.remove(record))],
    );
  }

  #askForLink(): void {
    const accept = (link: string) => {
      if (!isProjectLink(link)) throw new Error("That is not a link to a project.");
      return this.#open(filesOfLink(link));
    };
    askForText({ title: "Open a link", label: "Paste it here", suggestion: "", verb: "Open", accept });
  }

  async #showVersions(): Promise<void> {
    const versions = await readVersions(this.#keeper.id).catch(() => []);
    const row = (version: Version): Child[] => {
      const texts = [...version.files.values()].filter((contents) => typeof contents === "string");
      const size = `${count(version.files.size, "file")}, ${count(texts.join("\n").split("\n").length, "line")}`;
      const open = () => {
        this.#keeper.openAndKeep(version);
        confirmThat(`The version of ${when(version.at)} is open as a new project. The latest is under Projects.`);
      };
      return [linkButton(when(version.at), closing(open)), span("faint", size)];
    };
    showDialog("Earlier versions", [
      paragraph(
        "One is kept every five minutes as you write, and before a rename or a deletion. Each opens as a copy.",
      ),
      versions.length > 0 ? rows(versions.map(row)) : paragraph("There are none yet."),
    ]);
  }
}
