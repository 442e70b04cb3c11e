// The real time between turns, for a world with a time limit.

export class Stopwatch {
  /** @type {number | null} When it was last read. It uses the wall clock, which runs on while a device sleeps. */
  #lastRead = null;

  /** Starts it, unless it is running. Until the first move, the player is reading and no time passes. */
  start() {
    this.#lastRead ??= Date.now();
  }

  stop() {
    this.#lastRead = null;
  }

  /** The milliseconds since it was started or last read. */
  lap() {
    if (this.#lastRead === null) return 0;
    const previous = this.#lastRead;
    this.#lastRead = Date.now();
    return Math.max(0, this.#lastRead - previous);
  }
}
