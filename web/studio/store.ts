// Projects and their earlier versions, in the browser's IndexedDB. Any of this may fail: it can be blocked or full.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Project } from "./workspace.ts";

export interface StoredProject extends Project {
  id: string;
  title: string;
  /** It grows with each save, so that a tab can tell when another has saved. */
  revision: number;
  savedAt: number;
  /** When it was first changed after its last download. */
  undownloadedSince: number | null;
  /** What it was opened from, if that was the project inside a studio's own file. */
  embeddedKey?: string;
}

export interface Version extends Project {
  id: string;
  at: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  versions: { key: [string, number]; value: Version };
}

/** A project keeps this many of its latest versions, and beyond those the last of each of this many days. */
const KEPT = { versions: 20, days: 30 };

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (opened = undefined);
  opened ??= openDB<Schema>("advent studio", 1, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "id" });
      created.createObjectStore("versions", { keyPath: ["id", "at"] });
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

const versionKeys = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

export const readProject = async (id: string) => (await database()).get("projects", id);

export const readProjects = async () => (await database()).getAll("projects");

/** Writes the revision that follows the stored one. Returns false, and writes nothing, if another tab got there first. */
export async function writeProject(project: StoredProject): Promise<boolean> {
  const { store, done } = (await database()).transaction("projects", "readwrite");
  const write = async () => {
    const stored = await store.get(project.id);
    if (stored && stored.revision !== project.revision - 1) return false;
    await store.put(project);
    return true;
  };
  const [isWritten] = await Promise.all([write(), done]);
  return isWritten;
}

export async function deleteProject(id: string): Promise<void> {
  const stores = await database();
  await stores.delete("projects", id);
  await stores.delete("versions", versionKeys(id));
}

/** The newest comes first. */
export async function readVersions(id: string): Promise<Version[]> {
  return (await (await database()).getAll("versions", versionKeys(id))).toReversed();
}

export async function writeVersion(version: Version): Promise<void> {
  const stores = await database();
  await stores.put("versions", version);
  const keys = (await stores.getAllKeys("versions", versionKeys(version.id))).toReversed();
  const days = new Set<string>();
  for (const key of keys.slice(KEPT.versions)) {
    const day = new Date(key[1]).toDateString();
    if (days.has(day) || days.size >= KEPT.days) await stores.delete("versions", key);
    else days.add(day);
  }
}
