// The story so far, for the eye and for a screen reader.

import { describeBoard, drawBoard } from "./board.js";
import { createElement, byId } from "./dom.js";
import { label } from "./labels.js";
import { drawImage, drawPicture } from "./pictures.js";
import { drawProse, withoutAsterisks } from "./prose.js";

const MAX_ENTRIES = 500;

/** @param {Piece} piece */
function drawPiece(piece) {
  switch (piece.kind) {
    case "text":
      return drawProse(piece);
    case "heading":
      return createElement("h2", "", [piece.text]);
    case "picture":
      return drawPicture(piece.text);
    case "image":
      return drawImage(piece, revealLastEntry);
    case "board":
      return drawBoard(piece);
    case "gap":
      return createElement("div", "gap");
  }
}

/**
 * The heading of the story. Options repeats its words, because a board leaves it no room.
 * @param {Cover} cover
 */
export function showTitlePage({ title, author, blurb, picture }) {
  const words = createElement("div", "", [createElement("p", "title", [title])]);
  if (author) words.append(createElement("p", "author", [author]));
  if (blurb) words.append(createElement("p", "blurb", [blurb]));
  byId("title-page").replaceChildren(...(picture ? [drawPiece(picture)] : []), words);
  byId("about").replaceChildren(words.cloneNode(true));
}

/**
 * One exchange of the story.
 * @typedef {{ echo: string | null, pieces: Piece[] }} Entry
 */

/** @param {Entry} entry */
export function addEntry({ echo, pieces }) {
  const entries = byId("entries");
  const entry = createElement("div", "entry", pieces.map(drawPiece));
  if (echo !== null) entry.prepend(createElement("p", "echo", [echo]));
  entries.append(entry);
  if (entries.childElementCount > MAX_ENTRIES) entries.firstElementChild?.remove();
}

export function clearStory() {
  byId("entries").replaceChildren();
}

/**
 * Scrolls to the end, or to the start of a last entry that is too long to be seen whole.
 * The opening keeps as much of the title page above it as leaves it half of the window.
 */
export function revealLastEntry() {
  const last = byId("entries").lastElementChild;
  if (!last) return;
  const story = byId("story");
  const entry = last.getBoundingClientRect();
  const pane = story.getBoundingClientRect();
  const kept = last.previousElementSibling ? 0 : Math.max(0, pane.height - Math.min(entry.height, innerHeight / 2));
  story.scrollTop += entry.top - pane.top - kept;
}

/**
 * The board of a game of keys, which is redrawn in place.
 * @param {Board | null} board
 */
export function showBoard(board) {
  byId("board").replaceChildren(...(board ? [drawBoard({ ...board, caption: "" })] : []));
  byId("caption").textContent = board?.caption ?? "";
}

/** @param {Piece} piece */
function spoken(piece) {
  if (piece.kind === "gap") return "";
  if (piece.kind === "picture") return label("page_picture");
  if (piece.kind === "image") return piece.alt;
  if (piece.kind === "board") return `${describeBoard(piece)} ${piece.caption}`;
  return withoutAsterisks(piece.text);
}

/**
 * Has a screen reader say a reply. New nodes are said even when their words are the same as the last.
 * @param {Piece[]} pieces
 * @param {string} prompt
 */
export function announce(pieces, prompt) {
  const lines = [...pieces.map(spoken), /\p{L}/u.test(prompt) ? prompt : ""].filter(Boolean);
  byId("announcer").replaceChildren(
    createElement(
      "div",
      "",
      lines.map((line) => createElement("p", "", [line])),
    ),
  );
}
