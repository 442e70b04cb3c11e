// Prose, in paragraphs and with its styles.

import { createElement } from "./dom.js";
import { setColumns } from "./pictures.js";

/** @param {{ text: string, runs?: StyledText[] }} piece */
export function drawProse({ text, runs = [{ text, bold: false, italic: false, fixed: false }] }) {
  return createElement("div", "", splitIntoParagraphs(runs).map(drawParagraph));
}

/**
 * An empty line starts a paragraph, unless it is in fixed width.
 * @param {StyledText[]} runs
 */
function splitIntoParagraphs(runs) {
  /** @type {StyledText[][]} */
  const paragraphs = [[]];
  for (const run of runs) {
    const parts = run.fixed ? [run.text] : run.text.split("\n\n");
    for (const [index, text] of parts.entries()) {
      if (index > 0) paragraphs.push([]);
      if (text) paragraphs[paragraphs.length - 1].push({ ...run, text });
    }
  }
  return paragraphs;
}

/** @param {StyledText[]} runs */
function drawParagraph(runs) {
  const fanfare = runs.length === 1 && !runs[0].fixed && runs[0].text.match(/^\*{3} (.+) \*{3}$/)?.[1];
  if (fanfare) return createElement("p", "fanfare", [drawRun({ ...runs[0], text: fanfare })]);
  const paragraph = createElement("p", "", runs.map(drawRun));
  if (runs.some(({ fixed }) => fixed)) {
    setColumns(paragraph, runs.map(({ text, fixed }) => (fixed ? text : "\n")).join(""));
  }
  return paragraph;
}

/** @param {StyledText} run */
function drawRun({ text, bold, italic, fixed }) {
  /** @type {Node | string} */
  let node = text;
  if (italic) node = createElement("em", "", [node]);
  if (bold) node = createElement("strong", "", [node]);
  if (fixed) node = createElement("span", "fixed", [node]);
  return node;
}
