// One game's corner of the browser's storage, which may be blocked or full.

import { notify } from "./notice.js";

export class Locker {
  #prefix;
  /** The names whose last write failed. */
  #unkept = new Set();

  /**
   * Pages opened from disk can share one storage, and two worlds can share a title, so the page's path counts too.
   * @param {string} id
   */
  constructor(id) {
    this.#prefix = `advent ${JSON.stringify([id, location.pathname])} `;
  }

  /** @param {string} name */
  get(name) {
    try {
      return localStorage.getItem(this.#prefix + name);
    } catch {
      return null;
    }
  }

  /**
   * The names and texts of all that is kept in a folder.
   * @param {string} folder
   * @returns {[string, string][]}
   */
  list(folder) {
    const start = this.#prefix + folder;
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
      return keys.map((key) => [key.slice(start.length), localStorage.getItem(key) ?? ""]);
    } catch {
      return [];
    }
  }

  /**
   * Keeps a convenience, whose loss is not worth a word. It gives whether it could.
   * @param {string} name
   * @param {string} text
   */
  offer(name, text) {
    try {
      localStorage.setItem(this.#prefix + name, text);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Keeps the player's progress, or says that it cannot, once until it can again.
   * @param {string} name
   * @param {string} text
   */
  keep(name, text) {
    if (this.offer(name, text)) {
      this.#unkept.delete(name);
    } else if (!this.#unkept.has(name)) {
      this.#unkept.add(name);
      notify(
        "This browser’s storage is blocked or full, so your game lasts only while this page is open. To keep it, download a save from Options.",
      );
    }
  }
}
