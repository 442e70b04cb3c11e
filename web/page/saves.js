// Keeps the engine's saves and the browser's storage in step. The engine decides what is written where.

import { label } from "./labels.js";
import { notify, removeNotice } from "./notice.js";

export const AUTOSAVE = "autosave";

/**
 * The saves in one game's storage, by name.
 * @param {import("./storage.js").GameStorage} storage
 */
export function storedSaves(storage) {
  /** @type {Map<string, string>} */
  const saves = new Map();
  // Pages of version 0.1.0 let a player's own save be called "autosave" too.
  for (const [name, save] of storage.list("saves/").toSorted())
    saves.set(name === AUTOSAVE ? "my-autosave" : name, save);
  const autosave = storage.get(AUTOSAVE);
  if (autosave !== null) saves.set(AUTOSAVE, autosave);
  return saves;
}

export class Saves {
  #engine;
  #storage;
  /** @type {Map<string, string>} What the storage held when it was last read or written. */
  #stored = new Map();
  /** @type {Map<string, string | null>} The changes that the storage has not taken yet, oldest first. */
  #pending = new Map();

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./storage.js").GameStorage} storage
   */
  constructor(engine, storage) {
    this.#engine = engine;
    this.#storage = storage;
  }

  /** Tells the engine of whatever another tab has changed. */
  read() {
    const stored = storedSaves(this.#storage);
    for (const name of new Set([...stored.keys(), ...this.#stored.keys()])) {
      const isUnchanged = stored.get(name) === this.#stored.get(name);
      const isYetToBeStored = this.#pending.has(name) && !stored.has(name);
      if (isUnchanged || isYetToBeStored) continue;
      this.#pending.delete(name);
      this.#engine.ask("shelve", { name, save: stored.get(name) ?? null });
    }
    this.#stored = stored;
  }

  /** Every save by name, with those that last only while the page is open. */
  all() {
    this.read();
    const saves = new Map(this.#stored);
    for (const [name, save] of this.#pending) {
      if (save === null) saves.delete(name);
      else saves.set(name, save);
    }
    return saves;
  }

  /**
   * Adds a save under its name, or under that and a number if another has it.
   * @param {string} wanted
   * @param {string} save
   */
  add(wanted, save) {
    const saves = this.all();
    if ([...saves.values()].includes(save)) return;
    let name = wanted;
    for (let number = 2; saves.has(name); number++) name = `${wanted}-${number}`;
    this.#engine.ask("shelve", { name, save });
    this.write([[name, save]]);
  }

  /**
   * Makes the engine's changes, and tries again those that failed before. It warns once, until it works again.
   * @param {Turn["saved"]} changes
   */
  write(changes) {
    const wasFailing = this.#pending.size > 0;
    for (const [name, save] of changes) {
      this.#pending.delete(name);
      this.#pending.set(name, save);
    }
    let hasAutosaveFailed = false;
    for (const [name, save] of this.#pending) {
      // Until an earlier game has been kept under its own name, the autosave may be its only copy.
      if (hasAutosaveFailed && name.startsWith(AUTOSAVE)) continue;
      if (this.#store(name, save)) this.#pending.delete(name);
      else if (name.startsWith(AUTOSAVE)) hasAutosaveFailed = true;
    }
    if (this.#pending.size === 0) removeNotice("storage");
    else if (!wasFailing) notify(label("page_game_not_stored"), { topic: "storage" });
  }

  /**
   * The pieces of a turn, with a warning in place of each "Saved" whose save could not be stored.
   * @param {Turn} turn
   * @returns {Piece[]}
   */
  corrected({ pieces, confirmations }) {
    const failed = confirmations.filter(([name]) => this.#pending.has(name));
    return pieces.map((piece) => {
      const [name] = failed.find(([, text]) => piece.kind === "text" && piece.text === text) ?? [];
      return name ? { kind: "text", text: label("page_save_not_stored", { save: name }) } : piece;
    });
  }

  /**
   * @param {string} name
   * @param {string | null} save
   */
  #store(name, save) {
    if (!this.#storage.set(name === AUTOSAVE ? name : `saves/${name}`, save)) return false;
    if (save === null) this.#stored.delete(name);
    else this.#stored.set(name, save);
    return true;
  }
}
