// What a reload brings back besides the game: the end of the story.
// The game does not depend on it, so its loss or damage passes without a word.

import { addEntry, clearStory } from "./story.js";

/** How much of the story is kept, in entries and in characters. */
const REMEMBERED = { entries: 50, length: 100_000 };

/** @import { Entry } from "./story.js" */

export class Memory {
  #locker;
  /** @type {Entry[]} */
  #recent = [];

  /** @param {import("./storage.js").Locker} locker */
  constructor(locker) {
    this.#locker = locker;
  }

  /**
   * @param {Turn} turn
   * @param {string | null} echo
   */
  keep({ scene, pieces }, echo) {
    this.#recent = scene.wantsKeys ? [] : [...this.#recent, { echo, pieces }].slice(-REMEMBERED.entries);
    const story = JSON.stringify(this.#recent);
    this.#locker.set("noticed", null);
    if (story.length > REMEMBERED.length || !this.#locker.set("story", story)) this.#locker.set("story", "[]");
  }

  /**
   * A page of version 0.1.0 stored what the player knew of beside its autosave. This adds it to the restored game.
   * @param {import("./engine.js").Engine} engine
   */
  remind(engine) {
    try {
      return engine.ask("remind", JSON.parse(this.#locker.get("noticed") ?? ""));
    } catch {
      return null;
    }
  }

  recall() {
    try {
      this.#recent = JSON.parse(this.#locker.get("story") ?? "");
      this.#recent.forEach(addEntry);
    } catch {
      this.forget();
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
  forget() {
    clearStory();
    this.#recent = [];
  }
}
