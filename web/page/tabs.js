// In a small window the buttons share one panel, and tabs choose which kind it shows. The styles do the showing.

import { byId } from "./dom.js";

export class Tabs {
  #buttons = [...byId("tabs").querySelectorAll("button")];
  #onChange;
  /** The tab to go back to when there are no more choices. */
  #usual = "here";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const tab of this.#buttons) tab.addEventListener("click", () => this.#select(tab.value));
  }

  /**
   * Choices come to the front whenever a turn has some.
   * @param {boolean} hasChoices
   */
  show(hasChoices) {
    this.#buttons[0].hidden = !hasChoices;
    this.#select(hasChoices ? "choices" : this.#usual);
  }

  /** @param {string} name */
  #select(name) {
    if (name !== "choices") this.#usual = name;
    document.body.dataset.tab = name;
    for (const tab of this.#buttons) tab.setAttribute("aria-current", String(tab.value === name));
    this.#onChange();
  }
}
