// Play by clicking: exits, things, choices, and the menu of what can be done with a thing.

import { byId, setButtons } from "./dom.js";
import { label } from "./labels.js";
import { centreMap, showMap } from "./map.js";
import { openMenu } from "./menu.js";
import { markOverflow } from "./overflow.js";
import { Tabs } from "./tabs.js";

/**
 * @typedef {object} Actions
 * @property {import("./screen.js").Playable["offers"]} offers
 * @property {(command: string, words: string) => void} play
 * @property {(text: string) => void} draft
 */

/**
 * A list with nothing in it is hidden with its heading, unless it has words for that.
 * @param {string} id
 * @param {[string, () => void][]} buttons
 */
function fillList(id, buttons) {
  const list = byId(id);
  setButtons(list, buttons);
  list.closest("section")?.toggleAttribute("hidden", buttons.length === 0 && !list.dataset.empty);
}

export class Controls {
  #actions;
  #tabs = new Tabs(() => {
    byId("lists").scrollTop = 0;
    markOverflow();
    centreMap();
  });

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    new ResizeObserver(centreMap).observe(byId("chart"));
  }

  /** @param {Scene} scene */
  show(scene) {
    const isHidden = scene.wantsKeys || !scene.status;
    byId("controls").hidden = isHidden;
    byId("tabs").hidden = isHidden;
    setButtons(byId("choices"), this.#buttons(scene.choices));
    byId("choices").scrollTop = 0;
    if (!isHidden) {
      fillList("exits", this.#buttons(scene.exits));
      fillList("here", this.#thingButtons(scene, false));
      const hasEmptyHands = !scene.ended && !scene.things.some(({ isCarried }) => isCarried);
      byId("carried").dataset.empty = hasEmptyHands ? label("page_nothing") : "";
      fillList("carried", this.#thingButtons(scene, true));
      void this.#showActions(scene);
      showMap(scene.chart);
    }
    this.#tabs.show(scene.choices.length > 0);
  }

  /**
   * Buttons for the commands that need no thing.
   * @param {Scene} scene
   */
  async #showActions({ ended }) {
    const buttons = this.#likelyButtons(label("page_do"), await this.#actions.offers({}));
    if (!ended) buttons.push([label("page_words"), () => this.#actions.draft("")]);
    fillList("actions", buttons);
    markOverflow();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} carried
   * @returns {[string, () => void][]}
   */
  #thingButtons(scene, carried) {
    const things = [...scene.things.entries()].filter(
      ([, { isCarried, hasOffers }]) => hasOffers && isCarried === carried,
    );
    return things.map(([thing, { name, isWorn }]) => [
      isWorn ? label("page_worn", { thing: name }) : name,
      async () => openMenu(name, this.#likelyButtons(name, await this.#actions.offers({ thing }), thing)),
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
    if (others.length > 0) buttons.push([label("page_more"), () => openMenu(title, this.#buttons(others, thing))]);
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
  async #accept(offer, thing) {
    if ("command" in offer) {
      this.#actions.play(offer.command, offer.echo);
    } else if ("draft" in offer) {
      this.#actions.draft(offer.draft);
    } else {
      const { title, pattern } = offer.continue;
      openMenu(title, this.#buttons(await this.#actions.offers({ thing, pattern }), thing));
    }
  }
}
