// "Play again", which waits a moment so that a player in a hurry sees how the game ended.

import { byId, find } from "./dom.js";

const PAUSE_MILLISECONDS = 700;

export class EndingButton {
  #button = find("play-again", HTMLButtonElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {() => void} restart */
  constructor(restart) {
    this.#button.addEventListener("click", restart);
  }

  get isShown() {
    return !byId("ending").hidden;
  }

  /**
   * The button stands beside the prompt. In a game of keys it ends the story, well away from the keypad.
   * @param {Scene} scene
   */
  show({ ended, wantsKeys }) {
    const hasEnded = ended !== null;
    if (hasEnded && !this.isShown) {
      byId(wantsKeys ? "story" : "prompt").append(byId("ending"));
      this.#button.disabled = true;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => (this.#button.disabled = false), PAUSE_MILLISECONDS);
    }
    byId("ending").hidden = !hasEnded;
  }

  /** It does nothing during the pause. */
  press() {
    this.#button.click();
  }
}
