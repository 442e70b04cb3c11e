// The story so far, for the eye and for a screen reader.

import { drawBoard } from "./board.js";
import { createElement, byId } from "./dom.js";
import { drawImage, drawPicture } from "./pictures.js";
import { drawProse } from "./prose.js";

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

/** @param {Cover} cover */
export function showTitlePage({ title, author }) {
  byId("title-page").replaceChildren(
    createElement("p", "title", [title]),
    ...(author ? [createElement("p", "", [author])] : []),
  );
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

/** Scrolls to the end, or to the start of a last entry that is too long to be seen whole. */
export function revealLastEntry() {
  const last = byId("entries").lastElementChild;
  const story = byId("story");
  if (!last?.previousElementSibling) story.scrollTop = 0;
  else story.scrollTop += last.getBoundingClientRect().top - story.getBoundingClientRect().top;
}

/**
 * The board of a game of keys, which is redrawn in place.
 * @param {Board | null} board
 */
export function showBoard(board) {
  byId("board").replaceChildren(...(board ? [drawBoard(board)] : []));
}

/** @param {Piece} piece */
function spoken(piece) {
  if (piece.kind === "gap") return "";
  if (piece.kind === "picture") return "A picture.";
  if (piece.kind === "image") return piece.alt;
  if (piece.kind !== "board") return piece.text;
  const place = piece.player ? `Row ${piece.player[0] + 1}, column ${piece.player[1] + 1}.` : "A board.";
  return `${place} ${piece.caption}`;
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
