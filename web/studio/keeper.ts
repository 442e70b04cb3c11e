// Saves the open project as it is typed, and says truly whether that has worked.

import { byId } from "../page/dom.js";
import { randomId } from "./bytes.ts";
import { errorMessage } from "./elements.ts";
import { notify, removeNotice } from "./notices.ts";
import { afterPause } from "./schedule.ts";
import * as store from "./store.ts";
import type { StoredProject, Version } from "./store.ts";
import type { Project, Workspace } from "./workspace.ts";

const MINUTE = 60_000;
const VERSION_EVERY = 5 * MINUTE;
const REMINDER_AFTER = 20 * MINUTE;

export class Keeper {
  #workspace: Workspace;
  #download: () => void;
  /** The open project. It reaches the storage with its first change, so that looking at an example leaves nothing. */
  #current = newRecord({ main: "", files: new Map() });
  /** The projects that the storage has not taken as they now are. They last as long as the page. */
  #unsaved = new Set<StoredProject>();
  #versionsToWrite: Version[] = [];
  #isFailing = false;
  #lastVersionAt = 0;
  #lastReminderAt = 0;
  #saveSoon = afterPause(200, () => this.#save());

  constructor(workspace: Workspace, download: () => void) {
    this.#workspace = workspace;
    this.#download = download;
    workspace.onChange(() => this.#noteChange());
    addEventListener("focus", () => void this.#catchUp());
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
  }

  get id(): string {
    return this.#current.id;
  }

  /** The title of the game, by which the list of projects knows it. */
  get title(): string {
    return this.#current.title;
  }

  setTitle(title: string): void {
    if (title === this.#current.title) return;
    this.#current.title = title;
    if (this.#current.revision > 0) this.#markUnsaved();
  }

  /** Opens a project beside those that there are. */
  openNew(project: Project, embeddedKey?: string): void {
    this.open({ ...newRecord(project), embeddedKey });
  }

  /** As `openNew`, for a project that came from outside and should be found here again. */
  openAndKeep(project: Project): void {
    this.openNew(project);
    this.#markUnsaved();
  }

  open(record: StoredProject): void {
    this.#current = record;
    this.#lastVersionAt = 0;
    // The history's state belongs to this tab, and outlives a reload.
    history.replaceState({ project: record.id }, "");
    this.#workspace.open(record);
    this.#showStatus();
  }

  /** Every project, the one last changed first. */
  async all(): Promise<StoredProject[]> {
    const stored = await store.readProjects().catch(() => []);
    const byIdentity = new Map([...stored, ...this.#unsaved].map((record) => [record.id, record]));
    return [...byIdentity.values()].toSorted((one, other) => other.savedAt - one.savedAt);
  }

  async remove(record: StoredProject): Promise<void> {
    this.#unsaved.delete(record);
    await store.deleteProject(record.id);
  }

  /** Keeps the project as it now is among its earlier versions. */
  keepVersion(): void {
    const { id, main, files } = this.#current;
    this.#lastVersionAt = Date.now();
    this.#versionsToWrite.push({ id, at: this.#lastVersionAt, main, files });
    this.#saveSoon();
  }

  noteDownload(): void {
    removeNotice("reminder");
    this.#current.undownloadedSince = null;
    if (this.#current.revision > 0) this.#markUnsaved();
    this.#showStatus();
  }

  #noteChange(): void {
    const now = Date.now();
    if (now - this.#lastVersionAt > VERSION_EVERY) this.keepVersion();
    Object.assign(this.#current, this.#workspace.copy(), { savedAt: now });
    this.#current.undownloadedSince ??= now;
    this.#markUnsaved();
    if (now - Math.max(this.#current.undownloadedSince, this.#lastReminderAt) < REMINDER_AFTER) return;
    this.#lastReminderAt = now;
    const reminder = "Your latest work is only in this browser, which may clear it without warning. Keep a copy.";
    notify("reminder", reminder, ["Download now", this.#download]);
  }

  #markUnsaved(): void {
    this.#unsaved.add(this.#current);
    this.#showStatus();
    this.#saveSoon();
  }

  async #save(): Promise<void> {
    try {
      for (const record of Array.from(this.#unsaved)) await this.#write(record);
      this.#isFailing = false;
      removeNotice("storage");
    } catch (error) {
      const trouble = `This browser’s storage is blocked or full (${errorMessage(error)}), so your work is NOT saved.`;
      const warning = `${trouble} It lasts only while this page is open.`;
      if (!this.#isFailing) notify("storage", warning, ["Download now", this.#download]);
      this.#isFailing = true;
    }
    this.#showStatus();
    if (!this.#isFailing) await this.#writeVersions();
  }

  async #write(record: StoredProject): Promise<void> {
    const written = { ...record, revision: record.revision + 1 };
    if (!(await store.writeProject(written))) return this.#branch(record);
    record.revision = written.revision;
    const isAsWritten = (["files", "title", "undownloadedSince"] as const).every((key) => record[key] === written[key]);
    if (isAsWritten) this.#unsaved.delete(record);
  }

  async #writeVersions(): Promise<void> {
    try {
      for (const version of this.#versionsToWrite.splice(0)) await store.writeVersion(version);
    } catch {
      notify("versions", "Your work is saved, but this browser has no room for an earlier version of it.");
    }
  }

  /** Another tab has saved this project since this one read it. Neither gives way: this one becomes a new project. */
  #branch(record: StoredProject): Promise<void> {
    Object.assign(record, { id: randomId(), revision: 0 });
    if (record === this.#current) history.replaceState({ project: record.id }, "");
    notify(
      "tabs",
      "Another tab has changed this project, so your changes here are saved as a copy. Projects has both.",
    );
    return this.#write(record);
  }

  /** Takes up what another tab has saved, if nothing here would be lost. */
  async #catchUp(): Promise<void> {
    const stored = await store.readProject(this.#current.id).catch(() => undefined);
    const current = this.#current;
    if (stored?.id !== current.id || stored.revision <= current.revision || this.#unsaved.has(current)) return;
    this.open(stored);
    notify("tabs", "Another tab has changed this project, and this one now shows those changes.");
  }

  #showStatus(): void {
    const { revision, undownloadedSince } = this.#current;
    const isUnsaved = this.#unsaved.has(this.#current);
    let status = "Your changes will be saved in this browser only.";
    if (isUnsaved && this.#isFailing) status = "NOT saved. Download your work to keep it.";
    else if (isUnsaved) status = "Saving…";
    else if (undownloadedSince !== null) status = "Saved in this browser only, and not yet downloaded.";
    else if (revision > 0) status = "Saved in this browser only.";
    byId("kept").textContent = status;
    byId("kept").className = isUnsaved && this.#isFailing ? "error" : "faint";
  }
}

function newRecord({ main, files }: Project): StoredProject {
  return { id: randomId(), title: "", main, files, revision: 0, savedAt: Date.now(), undownloadedSince: null };
}
