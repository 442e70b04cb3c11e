// Draws the map of the visited rooms, each floor under the one above it.

import { part } from "./dom.js";

const PLOT = { width: 100, height: 58 };
const ROOM = { width: 84, height: 36, letters: 12 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The centre of each room.
 * @param {RoomMap["rooms"]} rooms
 */
function centres(rooms) {
  const left = Math.min(...rooms.map((room) => room.column));
  const shifts = new Map();
  let next = 0;
  for (const level of [...new Set(rooms.map((room) => room.level))].toSorted((a, b) => b - a)) {
    const rows = rooms.filter((room) => room.level === level).map((room) => room.row);
    shifts.set(level, next - Math.min(...rows));
    next += Math.max(...rows) - Math.min(...rows) + 1.4;
  }
  return rooms.map(({ level, row, column }) => ({
    x: (column - left + 0.5) * PLOT.width,
    y: (row + shifts.get(level) + 0.5) * PLOT.height,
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
  return shape("g", { class: isCurrent ? "current" : "" }, [
    shape("title", {}, [name]),
    shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    ...nameLines(name).map((line, index, all) =>
      shape("text", { x, y: y + (index - (all.length - 1) / 2) * 13 }, [line]),
    ),
  ]);
}

/** @param {RoomMap | null} chart */
export function showChart(chart) {
  const frame = part("chart");
  if (!chart) return frame.replaceChildren("There is no mapping this place.");
  const spots = centres(chart.rooms);
  const width = Math.max(...spots.map(({ x }) => x)) + PLOT.width / 2;
  const height = Math.max(...spots.map(({ y }) => y)) + PLOT.height / 2;
  const links = chart.links.map(({ from, to, isLevel }) => {
    const [start, end] = [spots[from], spots[to]];
    return shape("line", { x1: start.x, y1: start.y, x2: end.x, y2: end.y, class: isLevel ? "" : "stairs" });
  });
  const rooms = chart.rooms.map(({ name }, index) => drawRoom(capitalised(name), spots[index], index === 0));
  const label = `Visited, nearest first: ${chart.rooms.map(({ name }) => name).join(", ")}`;
  frame.replaceChildren(shape("svg", { width, height, role: "img", "aria-label": label }, [...links, ...rooms]));
  centreChart();
}

/** Scrolls the map to the player's room. */
export function centreChart() {
  const frame = part("chart");
  const [outer, room] = [frame, frame.querySelector(".current") ?? frame].map((each) => each.getBoundingClientRect());
  frame.scrollBy(
    room.x - outer.x + (room.width - outer.width) / 2,
    room.y - outer.y + (room.height - outer.height) / 2,
  );
}
