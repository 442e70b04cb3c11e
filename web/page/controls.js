// Play by clicking: exits, things, choices, and the menu of what can be done with a thing.

import { centreMap, showMap } from "./map.js";
import { find, byId, setButtons } from "./dom.js";
import { openMenu } from "./menu.js";

/**
 * @typedef {object} Actions
 * @property {(about: Requests["offer"][0]) => Offer[]} offers
 * @property {(command: string) => void} play
 * @property {(text: string) => void} draft
 * @property {() => void} restart
 */

/** @type {Offer} */
const TYPE_A_COMMAND = { label: "words…", isLikely: true, draft: "" };

export class Controls {
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    const map = find("map", HTMLDetailsElement);
    map.open = matchMedia("(width >= 46rem)").matches;
    map.addEventListener("toggle", centreMap);
    map
      .querySelector("summary")
      ?.addEventListener("click", () => requestAnimationFrame(() => map.scrollIntoView({ block: "nearest" })));
  }

  /** @param {Scene} scene */
  show(scene) {
    setButtons(byId("choices"), scene.ended ? [["Play again", this.#actions.restart]] : this.#buttons(scene.choices));
    byId("controls").hidden = scene.wantsKeys || !scene.status;
    if (byId("controls").hidden) return;
    setButtons(byId("exits"), this.#buttons(scene.exits));
    setButtons(byId("here"), this.#thingButtons(scene, false));
    setButtons(byId("carried"), this.#thingButtons(scene, true));
    setButtons(byId("actions"), scene.ended ? [] : this.#actionButtons());
    showMap(scene.chart);
  }

  /** Buttons for the commands that need no thing. */
  #actionButtons() {
    return [...this.#likelyButtons("Do", this.#actions.offers({})), ...this.#buttons([TYPE_A_COMMAND])];
  }

  /**
   * @param {Scene} scene
   * @param {boolean} carried
   * @returns {[string, () => void][]}
   */
  #thingButtons(scene, carried) {
    const things = [...scene.things.entries()].filter(([, { isCarried }]) => isCarried === carried);
    return things.map(([thing, { name, isWorn }]) => [
      isWorn ? `${name} (worn)` : name,
      () => openMenu(name, this.#likelyButtons(name, this.#actions.offers({ thing }), thing)),
    ]);
  }

  /**
   * Buttons for the likely offers, and one that leads to the rest.
   * @param {string} title
   * @param {Offer[]} offers
   * @param {number} [thing]
   */
  #likelyButtons(title, offers, thing) {
    const likely = offers.filter((offer) => offer.isLikely);
    const others = offers.filter((offer) => !offer.isLikely);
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
    return offers.map((offer) => [offer.label, () => this.#accept(offer, thing)]);
  }

  /**
   * @param {Offer} offer
   * @param {number} [thing]
   */
  #accept(offer, thing) {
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
