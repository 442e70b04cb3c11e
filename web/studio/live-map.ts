// The map of the whole world, with the player's room marked.

import { button, byId } from "../page/dom.js";
import { centreOn, drawMap } from "../page/map-drawing.js";

export class LiveMap {
  #panel = byId("map");
  #goToSource: (place: Place) => void;
  #boxes: HTMLElement[] = [];
  #places: (Place | null)[] = [];
  /** The map in sight. Most edits move rooms in the text and not on the map, and need no drawing. */
  #drawn = "";

  constructor(goToSource: (place: Place) => void) {
    this.#goToSource = goToSource;
    new ResizeObserver(() => centreOn(this.#panel)).observe(this.#panel);
  }

  draw({ map, places }: WorldView): void {
    this.#places = places;
    if (JSON.stringify(map) === this.#drawn) return;
    this.#drawn = JSON.stringify(map);
    this.#boxes = map.rooms.map(({ name }, index) => {
      const box = button(name, () => this.#places[index] && this.#goToSource(this.#places[index]));
      box.className = "room";
      return box;
    });
    this.#panel.replaceChildren(drawMap(map, this.#boxes));
  }

  showPlayer(room: number | null): void {
    const hasMoved = room !== null && !this.#boxes[room].classList.contains("current");
    for (const [index, box] of this.#boxes.entries()) {
      box.classList.toggle("current", index === room);
      box.ariaCurrent = index === room ? "location" : null;
    }
    if (hasMoved) centreOn(this.#panel);
  }
}
