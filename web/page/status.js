// The line under the title: the place, health, score and time.

import { byId } from "./dom.js";

/**
 * @param {string} name
 * @param {[number, number] | null} gauge
 */
function reading(name, gauge) {
  return gauge && `${name} ${gauge[0]}${gauge[1] > 0 ? ` of ${gauge[1]}` : ""}`;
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
    lacks("Health") && reading("Health", status.health),
    lacks("Score") && reading("Score", status.score),
    status.own === null && (status.time ?? `Turn ${status.turns}`),
  ];
  byId("status").textContent = readings.filter(Boolean).join(" · ");
}
