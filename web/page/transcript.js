// The transcript of the game in play and of the one before, in the form that `advent test` replays.

/** A longer transcript lasts only while the page is open, so that it leaves room in the storage for saves. */
const MAX_STORED_TRANSCRIPT = 250_000;

export class Transcript {
  #storage;

  /** @param {import("./storage.js").GameStorage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.current = storage.get("transcript") ?? "";
    this.earlier = storage.get("earlier transcript") ?? "";
  }

  /** @param {Turn} turn */
  record({ transcript: { isNew, text }, hasAutosave }) {
    const hasInput = isNew && /^>/m.test(this.current);
    if (hasInput) {
      this.earlier = this.current;
      if (hasAutosave) this.#keep("earlier transcript", this.earlier);
    }
    this.current = isNew ? text : this.current + text;
    if (hasAutosave) this.#keep("transcript", this.current);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #keep(name, text) {
    if (text.length > MAX_STORED_TRANSCRIPT || !this.#storage.set(name, text)) this.#storage.set(name, null);
  }
}
