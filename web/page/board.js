// Draws a board as a table, which a screen reader can walk square by square.

import { createElement } from "./dom.js";
import { label } from "./labels.js";

/**
 * Where the player is, in words.
 * @param {Board} board
 */
export function describeBoard({ player }) {
  return player ? label("page_square", { row: player[0] + 1, column: player[1] + 1 }) : label("page_board");
}

/** @param {Board} board */
export function drawBoard(board) {
  const { rows, grid, player, caption } = board;
  const table = createElement("table", grid ? "board ruled" : "board");
  table.style.setProperty("--rows", String(rows.length));
  table.style.setProperty("--columns", String(rows[0]?.length ?? 1));
  table.ariaLabel = describeBoard(board);
  if (caption) table.createCaption().append(caption);
  for (const squares of rows) {
    const row = table.insertRow();
    for (const [glyph, colour] of squares) {
      const cell = row.insertCell();
      cell.append(glyph);
      if (colour) cell.dataset.colour = colour;
    }
  }
  if (player) table.rows[player[0]]?.cells[player[1]]?.classList.add("player");
  return table;
}
