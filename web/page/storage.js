// One game's part of the browser's storage, which may be blocked or full.

/** The keys of the whole storage. There are none if it is blocked. */
function allKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export class GameStorage {
  #id;
  #prefix;

  /**
   * Pages opened from disk can share one storage, and two worlds can share a title, so the page's path counts too.
   * @param {string} id
   */
  constructor(id, path = location.pathname) {
    this.#id = id;
    this.path = path;
    this.#prefix = `advent ${JSON.stringify([id, path])} `;
  }

  /** The same game's storage under other paths, such as those of an earlier upload. */
  others() {
    const start = `advent [${JSON.stringify(this.#id)},`;
    const quotedPaths = allKeys()
      .filter((key) => key.startsWith(start))
      .flatMap((key) => key.slice(start.length).match(/^"[^"\\]*"(?=\] )/) ?? []);
    const paths = [...new Set(quotedPaths)].map((quoted) => quoted.slice(1, -1));
    return paths.filter((path) => path !== this.path).map((path) => new GameStorage(this.#id, path));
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
    const names = allKeys().flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
    return names.map((name) => [name, this.get(folder + name) ?? ""]);
  }

  /**
   * Stores `text`, or removes the name if `text` is null. Returns whether that worked.
   * @param {string} name
   * @param {string | null} text
   */
  set(name, text) {
    try {
      if (text === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, text);
      return true;
    } catch {
      return false;
    }
  }
}
