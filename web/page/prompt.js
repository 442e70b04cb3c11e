// The line that the player types, with its history and completion.

import { find, hasKeyboard, byId, setButtons } from "./dom.js";
import { isPickingWords, setUpWordPicker, showWordPicker } from "./word-picker.js";

const MAX_COMPLETIONS = 8;
const NO_COMPLETIONS = { before: "", words: [] };

/** @param {string[]} words */
function commonPrefix(words) {
  const letters = [...words[0]];
  while (!words.every((word) => word.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}

export class Prompt {
  #line = find("line", HTMLInputElement);
  #complete;
  /** @type {Requests["complete"][1]} What the last word could become. */
  #completions = NO_COMPLETIONS;
  /** @type {string[]} */
  #history = [];
  /** How far back in the history the line is, and what had been typed before going back. */
  #recalled = { depth: 0, draft: "" };

  /** @param {import("./screen.js").Playable["complete"]} complete */
  constructor(complete) {
    this.#complete = complete;
    setUpWordPicker((change) => this.#setLine(change(this.#line.value)));
    this.#line.addEventListener("input", () => this.#suggest());
    this.#line.addEventListener("keydown", (event) => {
      if (!event.isComposing && this.#handleKey(event)) event.preventDefault();
    });
  }

  /**
   * A command that a button began is dropped when another is played.
   * @param {Turn} turn
   */
  show({ prompt, scene }) {
    this.#setLine(isPickingWords() ? "" : this.#line.value);
    showWordPicker(false);
    byId("prompt").hidden = scene.wantsKeys;
    byId("prompt-text").textContent = prompt;
  }

  /** Empties the line, and returns what it held. */
  take() {
    const { value } = this.#line;
    if (value.trim() && value !== this.#history.at(-1)) this.#history.push(value);
    this.#recalled.depth = 0;
    this.#setLine("");
    showWordPicker(false);
    return value;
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
  #setLine(text) {
    this.#line.value = text;
    void this.#suggest();
  }

  /**
   * Returns whether the key was used.
   * @param {KeyboardEvent} event
   */
  #handleKey({ key, shiftKey }) {
    if (key === "ArrowUp" || key === "ArrowDown") return this.#recall(key === "ArrowUp" ? 1 : -1);
    if (key === "Escape") this.#setLine("");
    return key === "Tab" && !shiftKey && this.#completeWord();
  }

  /**
   * Extends the last word as far as its completions agree, and after that shows each in turn.
   * Returns false if there are none, so that Tab moves the focus as usual.
   */
  #completeWord() {
    const { before, words } = this.#completions;
    if (words.length === 0) return false;
    const typed = this.#line.value.slice(before.length);
    const shared = words.length === 1 ? `${words[0]} ` : commonPrefix(words);
    if (words.length === 1 || shared.length > typed.length) this.#setLine(before + shared);
    else this.#line.value = before + words[(words.indexOf(typed) + 1) % words.length];
    return true;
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

  async #suggest() {
    const line = this.#line.value;
    this.#completions = NO_COMPLETIONS;
    const completions = line ? await this.#complete(line) : NO_COMPLETIONS;
    if (line !== this.#line.value) return;
    this.#completions = completions;
    const { before, words } = completions;
    setButtons(
      byId("completions"),
      words.slice(0, MAX_COMPLETIONS).map((word) => [word, () => this.#pick(`${before}${word} `)]),
    );
  }

  /** @param {string} text */
  #pick(text) {
    this.#setLine(text);
    if (hasKeyboard() || !isPickingWords()) this.#line.focus();
  }
}
