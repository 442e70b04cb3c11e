// The line under the title: the place, health, score and time.

import { byId } from "./dom.js";
import { label } from "./labels.js";

/**
 * @param {string} name
 * @param {[number, number] | null} gauge
 */
function reading(name, gauge) {
  if (!gauge) return null;
  const [amount, most] = gauge;
  return `${name} ${most > 0 ? label("page_out_of", { amount, most }) : amount}`;
}

/** @param {Scene} scene */
export function showStatus({ status, board }) {
  if (!status) return byId("status").replaceChildren();
  // A board already shows the world's own status line as its caption. Readings that are in that line are left out.
  const own = board?.caption ? null : status.own;
  /** @param {string} word */
  const lacks = (word) => !status.own?.toLowerCase().includes(word.toLowerCase());
  const readings = [
    lacks(status.place) && status.place,
    own,
    lacks(label("page_health")) && reading(label("page_health"), status.health),
    lacks(label("page_score")) && reading(label("page_score"), status.score),
    status.own === null && (status.time ?? label("page_turn", { number: status.turns })),
  ];
  byId("status").textContent = readings.filter(Boolean).join(" · ");
}
