// The line that the player types, with its history and completion.

import { find, hasKeyboard, byId, setButtons } from "./dom.js";
import { setUpWordPicker, showWordPicker } from "./word-picker.js";

const MAX_COMPLETIONS = 8;

/** @param {string} word */
const folded = (word) => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Prompt {
  #line = find("line", HTMLInputElement);
  /** @type {Pick<Scene, "verbs" | "nouns">} */
  #words = { verbs: [], nouns: [] };
  /** @type {string[]} */
  #history = [];
  /** How far back in the history the line is, and what had been typed before going back. */
  #recalled = { depth: 0, draft: "" };

  /** @param {(line: string) => void} play */
  constructor(play) {
    byId("prompt").addEventListener("submit", (event) => {
      event.preventDefault();
      const { value } = this.#line;
      if (value.trim() && value !== this.#history.at(-1)) this.#history.push(value);
      this.#recalled.depth = 0;
      this.#setLine("");
      play(value);
    });
    setUpWordPicker((change) => this.#setLine(change(this.#line.value)));
    this.#line.addEventListener("input", () => this.#suggest());
    this.#line.addEventListener("keydown", (event) => {
      if (!event.isComposing && this.#handleKey(event)) event.preventDefault();
    });
  }

  /** @param {Turn} turn */
  show({ prompt, scene }) {
    this.#words = scene;
    showWordPicker(false);
    byId("prompt").hidden = scene.wantsKeys;
    byId("prompt-text").textContent = prompt;
    this.#suggest();
  }

  /**
   * Starts a command for the player to finish.
   * @param {string} text
   */
  draft(text) {
    this.#setLine(text);
    showWordPicker(true);
    if (hasKeyboard()) this.#line.focus();
  }

  /** @param {string} text */
  #complete(text) {
    this.#setLine(text);
    if (hasKeyboard() || byId("picking").hidden) this.#line.focus();
  }

  /** @param {string} text */
  #setLine(text) {
    this.#line.value = text;
    this.#suggest();
  }

  /**
   * Returns whether the key was used. Tab moves the focus as usual when there is nothing to complete.
   * @param {KeyboardEvent} event
   */
  #handleKey({ key, shiftKey }) {
    if (key === "ArrowUp" || key === "ArrowDown") return this.#recall(key === "ArrowUp" ? 1 : -1);
    return key === "Tab" && !shiftKey && this.#completeCommonPrefix();
  }

  /** Extends the last word as far as its completions agree. Returns whether it grew. */
  #completeCommonPrefix() {
    const { before, typed, found } = this.#completions();
    let shared = found.length === 1 ? `${found[0]} ` : (found[0] ?? "");
    while (found.length > 1 && !found.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length > typed.length) this.#setLine(before + shared);
    return shared.length > typed.length;
  }

  /** @param {number} step */
  #recall(step) {
    const depth = this.#recalled.depth + step;
    if (depth < 0 || depth > this.#history.length) return false;
    if (this.#recalled.depth === 0) this.#recalled.draft = this.#line.value;
    this.#recalled.depth = depth;
    this.#setLine(depth === 0 ? this.#recalled.draft : this.#history[this.#history.length - depth]);
    return true;
  }

  /** What the last word could become: a verb at the start of a command, and after it a thing in sight. */
  #completions() {
    const { value } = this.#line;
    const last = value.split(/[^\p{L}\p{N}]/u).at(-1) ?? "";
    const before = value.slice(0, value.length - last.length);
    const typed = folded(last);
    const words = /(^|[.;])$/.test(before.trimEnd()) ? this.#words.verbs : this.#words.nouns;
    return { before, typed, found: typed ? words.filter((word) => word.startsWith(typed)) : [] };
  }

  #suggest() {
    const { before, found } = this.#completions();
    const shown = found.slice(0, MAX_COMPLETIONS);
    setButtons(
      byId("completions"),
      shown.map((word) => [word, () => this.#complete(`${before}${word} `)]),
    );
  }
}
