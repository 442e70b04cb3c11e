// The line under the title: the place, health and score.

import { part } from "./dom.js";

/**
 * @param {string} name
 * @param {[number, number] | null} gauge
 */
function reading(name, gauge) {
  return gauge && `${name} ${gauge[0]}${gauge[1] > 0 ? ` of ${gauge[1]}` : ""}`;
}

/** @param {Scene} scene */
export function showStatus({ status, board }) {
  if (!status) return part("status").replaceChildren();
  // A board has the world's own line as its caption. Nothing is said that this line already says.
  const own = board?.caption ? null : status.own;
  /** @param {string} word */
  const lacks = (word) => !status.own?.toLowerCase().includes(word.toLowerCase());
  const readings = [
    lacks(status.place) && status.place,
    own,
    lacks("Health") && reading("Health", status.health),
    lacks("Score") && reading("Score", status.score),
    status.own === null && `Turn ${status.turns}`,
  ];
  part("status").textContent = readings.filter(Boolean).join(" · ");
}
