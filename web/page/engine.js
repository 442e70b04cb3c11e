// Talks to the WebAssembly module.

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): void, address(): number, answer(): number }} Exports */

export class Engine {
  #exports;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** @param {Uint8Array<ArrayBuffer>} gzipped */
  static async start(gzipped) {
    const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
    return new Engine(instance);
  }

  /**
   * Gives the engine's answer, or throws its reason for having none.
   * @template {keyof Requests} To
   * @param {To} to
   * @param {Requests[To][0]} fields
   * @returns {Requests[To][1]}
   */
  ask(to, fields) {
    // Half of a surrogate pair is not text to the engine.
    const json = JSON.stringify({ [to]: fields }, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const request = new TextEncoder().encode(json);
    this.#exports.reserve(request.length);
    this.#buffer(request.length).set(request);
    const answer = JSON.parse(new TextDecoder().decode(this.#buffer(this.#exports.answer())));
    if ("error" in answer) throw new Error(answer.error);
    return answer.ok;
  }

  /** @param {number} length */
  #buffer(length) {
    const address = this.#exports.address() >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
