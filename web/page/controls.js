// Play by clicking: exits, things, choices, and the menu of what can be done with a thing.

import { centreChart, showChart } from "./chart.js";
import { find, part, setButtons } from "./dom.js";
import { openMenu } from "./menu.js";

/**
 * @typedef {object} Actions
 * @property {(about: Requests["offer"][0]) => Offer[]} offers
 * @property {(command: string) => void} play
 * @property {(text: string) => void} draft
 * @property {() => void} restart
 */

/** @type {Offer} */
const IN_WORDS = { label: "words…", isLikely: true, draft: "" };

export class Controls {
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    const map = find("map", HTMLDetailsElement);
    map.open = matchMedia("(width >= 46rem)").matches;
    map.addEventListener("toggle", centreChart);
    map
      .querySelector("summary")
      ?.addEventListener("click", () => requestAnimationFrame(() => map.scrollIntoView({ block: "nearest" })));
  }

  /** @param {Scene} scene */
  show(scene) {
    setButtons(part("choices"), scene.ended ? [["Play again", this.#actions.restart]] : this.#buttons(scene.choices));
    part("controls").hidden = scene.wantsKeys || !scene.status;
    if (part("controls").hidden) return;
    setButtons(part("exits"), this.#buttons(scene.exits));
    setButtons(part("here"), this.#things(scene, false));
    setButtons(part("carried"), this.#things(scene, true));
    const deeds = () => [...this.#sorted("Do", this.#actions.offers({})), ...this.#buttons([IN_WORDS])];
    setButtons(part("deeds"), scene.ended ? [] : deeds());
    showChart(scene.chart);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} carried
   * @returns {[string, () => void][]}
   */
  #things(scene, carried) {
    const things = [...scene.things.entries()].filter(([, { isCarried }]) => isCarried === carried);
    return things.map(([thing, { name, isWorn }]) => [
      isWorn ? `${name} (worn)` : name,
      () => openMenu(name, this.#sorted(name, this.#actions.offers({ thing }), thing)),
    ]);
  }

  /**
   * Buttons for the likely offers, and one that leads to the rest.
   * @param {string} title
   * @param {Offer[]} offers
   * @param {number} [thing]
   */
  #sorted(title, offers, thing) {
    const [likely, others] = [true, false].map((wanted) => offers.filter(({ isLikely }) => isLikely === wanted));
    others.sort((one, other) => one.label.localeCompare(other.label));
    const buttons = this.#buttons(likely, thing);
    if (others.length > 0) buttons.push(["more…", () => openMenu(title, this.#buttons(others, thing))]);
    return buttons;
  }

  /**
   * @param {Offer[]} offers
   * @param {number} [thing]
   * @returns {[string, () => void][]}
   */
  #buttons(offers, thing) {
    return offers.map((offer) => [offer.label, () => this.#take(offer, thing)]);
  }

  /**
   * @param {Offer} offer
   * @param {number} [thing]
   */
  #take(offer, thing) {
    if ("command" in offer) {
      this.#actions.play(offer.command);
    } else if ("draft" in offer) {
      this.#actions.draft(offer.draft);
    } else {
      const { title, pattern } = offer.continue;
      openMenu(title, this.#buttons(this.#actions.offers({ thing, pattern })));
    }
  }
}
