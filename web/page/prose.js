// Prose, in paragraphs and with its styles.

import { createElement } from "./dom.js";
import { setColumns } from "./pictures.js";

/** A line between rows of asterisks, which is how a story has always announced its end. */
const FANFARE = /^ *\*{3,} *([^*\s].*?) *\*{3,} *$/gm;

/** @param {string} text */
export const withoutAsterisks = (text) => text.replace(FANFARE, "$1");

/** @param {{ text: string, runs?: StyledText[] }} piece */
export function drawProse({ text, runs = [{ text, bold: false, italic: false, fixed: false }] }) {
  return createElement("div", "", splitIntoParagraphs(runs).flatMap(drawWithFanfares));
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

/**
 * The runs that hold the text from `start` up to `end`.
 * @param {StyledText[]} runs
 * @param {number} start
 * @param {number} end
 */
function sliceRuns(runs, start, end) {
  const sliced = [];
  let offset = 0;
  for (const run of runs) {
    const text = run.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    if (text) sliced.push({ ...run, text });
    offset += run.text.length;
  }
  return sliced;
}

/**
 * Draws one paragraph, or several if some of its lines are fanfares. Fixed-width text keeps its asterisks.
 * @param {StyledText[]} runs
 */
function drawWithFanfares(runs) {
  if (runs.some(({ fixed }) => fixed)) return [drawFixedWidth(runs)];
  const text = runs.map((run) => run.text).join("");
  const paragraphs = [];
  /** @type {(className: string, start: number, end: number) => HTMLElement} */
  const draw = (className, start, end) => createElement("p", className, sliceRuns(runs, start, end).map(drawRun));
  let drawnTo = 0;
  for (const { 0: line, 1: words, index } of text.matchAll(FANFARE)) {
    if (index > drawnTo) paragraphs.push(draw("", drawnTo, index - 1));
    const start = index + line.indexOf(words);
    paragraphs.push(draw("fanfare", start, start + words.length));
    drawnTo = index + line.length + 1;
  }
  if (drawnTo < text.length) paragraphs.push(draw("", drawnTo, text.length));
  return paragraphs;
}

/** @param {StyledText[]} runs */
function drawFixedWidth(runs) {
  const paragraph = createElement("p", "has-fixed", runs.map(drawRun));
  setColumns(paragraph, runs.map(({ text, fixed }) => (fixed ? text : "\n")).join(""));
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
