// The story so far, for the eye and for a screen reader.

import { drawBoard } from "./board.js";
import { make, part } from "./dom.js";

const MOST_ENTRIES = 500;

/** @param {Piece} piece */
function drawPiece(piece) {
  switch (piece.kind) {
    case "text":
      return make("div", "", piece.text.split("\n\n").map(drawParagraph));
    case "heading":
      return make("h2", "", [piece.text]);
    case "picture":
      return drawPicture(piece.text);
    case "board":
      return drawBoard(piece);
    case "gap":
      return make("div", "gap");
  }
}

/** @param {string} text */
function drawParagraph(text) {
  const fanfare = text.match(/^\*{3} (.+) \*{3}$/)?.[1];
  return make("p", fanfare ? "fanfare" : "", [fanfare ?? text]);
}

/** @param {string} text */
function drawPicture(text) {
  const picture = make("pre", "picture", [text]);
  const columns = text.split("\n").reduce((widest, line) => Math.max(widest, line.length), 1);
  picture.style.setProperty("--columns", String(columns));
  return picture;
}

/** @param {Cover} cover */
export function showTitlePage({ title, author }) {
  part("title-page").replaceChildren(make("p", "title", [title]), ...(author ? [make("p", "", [author])] : []));
}

/**
 * One exchange of the story.
 * @typedef {{ echo: string | null, pieces: Piece[] }} Entry
 */

/** @param {Entry} entry */
export function addEntry({ echo, pieces }) {
  const entries = part("entries");
  const entry = make("div", "entry", pieces.map(drawPiece));
  if (echo !== null) entry.prepend(make("p", "echo", [echo]));
  entries.append(entry);
  if (entries.childElementCount > MOST_ENTRIES) entries.firstElementChild?.remove();
}

export function clearStory() {
  part("entries").replaceChildren();
}

/** Scrolls to the end, or to the start of a last entry that is too long to be seen whole. */
export function revealLastEntry() {
  const last = part("entries").lastElementChild;
  const story = part("story");
  if (!last?.previousElementSibling) story.scrollTop = 0;
  else story.scrollTop += last.getBoundingClientRect().top - story.getBoundingClientRect().top;
}

/**
 * The board of a game of keys, which is redrawn in place.
 * @param {Board | null} board
 */
export function showBoard(board) {
  part("board").replaceChildren(...(board ? [drawBoard(board)] : []));
}

/** @param {Piece} piece */
function spoken(piece) {
  if (piece.kind === "gap") return "";
  if (piece.kind === "picture") return "A picture.";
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
  part("announcer").replaceChildren(
    make(
      "div",
      "",
      lines.map((line) => make("p", "", [line])),
    ),
  );
}
