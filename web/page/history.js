// Stores the end of the story, so that a reload can show it again.
// The game does not depend on it, so the player is not told if it is lost or damaged.

import { addEntry, clearStory } from "./story.js";

/** How much of the story is kept, in entries and in characters. */
const HISTORY_LIMITS = { entries: 50, length: 100_000 };

/** @import { Entry } from "./story.js" */

export class StoryHistory {
  #storage;
  /** @type {Entry[]} */
  #recent = [];

  /** @param {import("./storage.js").GameStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {Turn} turn
   * @param {string | null} echo
   */
  record({ scene, pieces }, echo) {
    this.#recent = scene.wantsKeys ? [] : [...this.#recent, { echo, pieces }].slice(-HISTORY_LIMITS.entries);
    const story = JSON.stringify(this.#recent);
    this.#storage.set("noticed", null);
    if (story.length > HISTORY_LIMITS.length || !this.#storage.set("story", story)) this.#storage.set("story", "[]");
  }

  /**
   * Version 0.1.0 stored what the player knew apart from the autosave. This adds that to the restored game.
   * @param {import("./engine.js").Engine} engine
   */
  importOldKnowledge(engine) {
    try {
      return engine.ask("remind", JSON.parse(this.#storage.get("noticed") ?? ""));
    } catch {
      return null;
    }
  }

  /** Shows the stored entries on the page. */
  load() {
    try {
      this.#recent = JSON.parse(this.#storage.get("story") ?? "");
      this.#recent.forEach(addEntry);
    } catch {
      this.clear();
    }
  }

  /**
   * Whether the story's last words are these.
   * @param {Piece[]} pieces
   */
  endsWith(pieces) {
    return JSON.stringify(this.#recent.at(-1)?.pieces.slice(-pieces.length)) === JSON.stringify(pieces);
  }

  /** Clears the story, on the page too. */
  clear() {
    clearStory();
    this.#recent = [];
  }
}
