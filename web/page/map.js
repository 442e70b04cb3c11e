// Draws the map of the visited rooms, each floor under the one above it.

import { byId } from "./dom.js";

/** The space that each room has on the map, with its margins. */
const CELL = { width: 100, height: 58 };
const ROOM = { width: 84, height: 36, letters: 12 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The centre of each room.
 * @param {RoomMap["rooms"]} rooms
 */
function centres(rooms) {
  const left = Math.min(...rooms.map((room) => room.column));
  const rowOffsets = new Map();
  let nextRow = 0;
  for (const level of [...new Set(rooms.map((room) => room.level))].toSorted((a, b) => b - a)) {
    const rows = rooms.filter((room) => room.level === level).map((room) => room.row);
    rowOffsets.set(level, nextRow - Math.min(...rows));
    nextRow += Math.max(...rows) - Math.min(...rows) + 1.4;
  }
  return rooms.map(({ level, row, column }) => ({
    x: (column - left + 0.5) * CELL.width,
    y: (row + rowOffsets.get(level) + 0.5) * CELL.height,
  }));
}

/** @param {string} name */
const capitalised = (name) => name.replace(/^./u, (first) => first.toUpperCase());

/**
 * A name in one or two lines that fit a room.
 * @param {string} name
 */
function nameLines(name) {
  const lines = name.match(new RegExp(`\\S.{0,${ROOM.letters - 1}}(?=\\s|$)|\\S{1,${ROOM.letters}}`, "gu")) ?? [];
  return lines.length > 2 ? [lines[0] ?? "", `${lines[1]}…`] : lines;
}

/**
 * @param {string} name
 * @param {{ x: number, y: number }} centre
 * @param {boolean} isCurrent
 */
function drawRoom(name, { x, y }, isCurrent) {
  const { width, height } = ROOM;
  return svgElement("g", { class: isCurrent ? "current" : "" }, [
    svgElement("title", {}, [name]),
    svgElement("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    ...nameLines(name).map((line, index, all) =>
      svgElement("text", { x, y: y + (index - (all.length - 1) / 2) * 13 }, [line]),
    ),
  ]);
}

/** @param {RoomMap | null} map */
export function showMap(map) {
  const frame = byId("chart");
  if (!map) return frame.replaceChildren("There is no mapping this place.");
  const points = centres(map.rooms);
  const width = Math.max(...points.map(({ x }) => x)) + CELL.width / 2;
  const height = Math.max(...points.map(({ y }) => y)) + CELL.height / 2;
  const links = map.links.map(({ from, to, isLevel }) => {
    const start = points[from];
    const end = points[to];
    return svgElement("line", { x1: start.x, y1: start.y, x2: end.x, y2: end.y, class: isLevel ? "" : "stairs" });
  });
  const rooms = map.rooms.map(({ name }, index) => drawRoom(capitalised(name), points[index], index === 0));
  const label = `Visited, nearest first: ${map.rooms.map(({ name }) => name).join(", ")}`;
  frame.replaceChildren(svgElement("svg", { width, height, role: "img", "aria-label": label }, [...links, ...rooms]));
  centreMap();
}

/** Scrolls the map to the player's room. */
export function centreMap() {
  const frame = byId("chart");
  const outer = frame.getBoundingClientRect();
  const room = (frame.querySelector(".current") ?? frame).getBoundingClientRect();
  frame.scrollBy(
    room.x - outer.x + (room.width - outer.width) / 2,
    room.y - outer.y + (room.height - outer.height) / 2,
  );
}
