// Draws a map of rooms, each floor under the one above it.
//
// The map is a CSS grid, so a room's box grows to fit its name in any script and at any text size. Each room takes two
// rows and two columns, which puts a grid line through its centre for the links to start from.

import { createElement } from "./dom.js";

/** @typedef {{ row: number, column: number }} Centre The grid lines that cross in the middle of a room. */

/**
 * @param {MapRoom[]} rooms
 * @returns {Centre[]}
 */
function centres(rooms) {
  const left = Math.min(...rooms.map((room) => room.column));
  const rowOffsets = new Map();
  let nextRow = 0;
  for (const level of [...new Set(rooms.map((room) => room.level))].toSorted((a, b) => b - a)) {
    const rows = rooms.filter((room) => room.level === level).map((room) => room.row);
    rowOffsets.set(level, nextRow - Math.min(...rows));
    nextRow += Math.max(...rows) - Math.min(...rows) + 2;
  }
  return rooms.map(({ level, row, column }) => ({
    row: 2 * (row + rowOffsets.get(level)) + 2,
    column: 2 * (column - left) + 2,
  }));
}

/**
 * The tracks between two grid lines. There must be at least one, even if the lines are the same.
 * @param {number} one
 * @param {number} other
 */
const between = (one, other) => `${Math.min(one, other)} / span ${Math.max(1, Math.abs(one - other))}`;

/**
 * A line from corner to corner of the part of the grid that lies between two centres.
 * @param {Centre} from
 * @param {Centre} to
 * @param {boolean} isLevel
 */
function drawLink(from, to, isLevel) {
  const frame = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const line = document.createElementNS("http://www.w3.org/2000/svg", "line");
  line.setAttribute("x1", from.column > to.column ? "100%" : "0");
  line.setAttribute("x2", to.column > from.column ? "100%" : "0");
  line.setAttribute("y1", from.row > to.row ? "100%" : "0");
  line.setAttribute("y2", to.row > from.row ? "100%" : "0");
  frame.style.gridRow = between(from.row, to.row);
  frame.style.gridColumn = between(from.column, to.column);
  frame.classList.toggle("stairs", !isLevel);
  frame.ariaHidden = "true";
  frame.append(line);
  return frame;
}

/**
 * @param {RoomMap} map
 * @param {HTMLElement[]} boxes An element for each room.
 */
export function drawMap({ rooms, links }, boxes) {
  const points = centres(rooms);
  for (const [index, { row, column }] of points.entries()) {
    boxes[index].style.gridArea = `${row - 1} / ${column - 1} / span 2 / span 2`;
  }
  const lines = links.map(({ from, to, isLevel }) => drawLink(points[from], points[to], isLevel));
  return createElement("div", "map", [...lines, ...boxes]);
}

/**
 * Scrolls a map to the player's room.
 * @param {HTMLElement} frame
 */
export function centreOn(frame) {
  const outer = frame.getBoundingClientRect();
  const room = (frame.querySelector(".current") ?? frame).getBoundingClientRect();
  frame.scrollBy(
    room.x - outer.x + (room.width - outer.width) / 2,
    room.y - outer.y + (room.height - outer.height) / 2,
  );
}
