// Talks to the WebAssembly module.

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): void, address(): number, answer(): number }} Exports */

export class Engine {
  #exports;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** @param {ArrayBuffer} module */
  static async start(module) {
    const { instance } = await WebAssembly.instantiate(module);
    return new Engine(instance);
  }

  /**
   * Sends a request to the engine. Returns its answer, or throws its error.
   * @template {keyof Requests} To
   * @param {To} to
   * @param {Requests[To][0]} fields
   * @returns {Requests[To][1]}
   */
  ask(to, fields) {
    const answer = this.exchange({ [to]: fields });
    if ("error" in answer) throw new Error(answer.error);
    return answer.ok;
  }

  /**
   * Sends any request, and returns the whole of its answer. It throws only if the engine has crashed.
   * @param {object} message
   * @returns {{ ok: any } | { error: string }}
   */
  exchange(message) {
    // The engine rejects JSON that holds half of a surrogate pair.
    const json = JSON.stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    const request = new TextEncoder().encode(json);
    this.#exports.reserve(request.length);
    this.#buffer(request.length).set(request);
    return JSON.parse(new TextDecoder().decode(this.#buffer(this.#exports.answer())));
  }

  /** @param {number} length */
  #buffer(length) {
    const address = this.#exports.address() >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
