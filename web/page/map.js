// The map of the rooms that the player has visited.

import { byId, createElement } from "./dom.js";
import { label } from "./labels.js";
import { centreOn, drawMap } from "./map-drawing.js";

export const centreMap = () => centreOn(byId("chart"));

/** @param {RoomMap | null} map */
export function showMap(map) {
  if (!map) return byId("chart").replaceChildren(label("page_no_map"));
  const names = map.rooms.map(({ name }) => name.replace(/^./u, (first) => first.toUpperCase()));
  const boxes = names.map((name, index) => createElement("div", index === 0 ? "room current" : "room", [name]));
  const drawn = drawMap(map, boxes);
  drawn.role = "img";
  drawn.ariaLabel = label("page_visited", { names: names.join(", ") });
  byId("chart").replaceChildren(drawn);
}
