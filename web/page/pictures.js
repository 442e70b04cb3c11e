// Text art and images.

import { createElement, find } from "./dom.js";

/** As many columns as fit the narrowest window at the largest text size. */
const COLUMNS_THAT_FIT = 28;

/**
 * Tells the styles how long the longest line of `text` is, so that they can shrink it as far as it stays readable.
 * Beyond that it scrolls sideways, which the keyboard must be able to do too.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setColumns(element, text) {
  const columns = text.split("\n").reduce((widest, line) => Math.max(widest, line.length), 1);
  element.style.setProperty("--columns", String(columns));
  if (columns > COLUMNS_THAT_FIT) element.tabIndex = 0;
}

/** @param {string} text */
export function drawPicture(text) {
  const picture = createElement("pre", "picture", [text]);
  setColumns(picture, text);
  return picture;
}

/**
 * Copies an image that `advent export` embedded. A stored story may name one that this edition lacks, and gets its words.
 * @param {{ id: string, alt: string }} piece
 * @param {() => void} onLoad Called when the image has taken up its space.
 */
export function drawImage({ id, alt }, onLoad) {
  const embedded = find("images", HTMLTemplateElement).content.querySelector(`[data-pictures~="${CSS.escape(id)}"]`);
  if (!(embedded instanceof HTMLImageElement)) return createElement("div", "", [createElement("p", "", [alt])]);
  const image = createElement("img", "image");
  image.addEventListener("load", onLoad);
  image.alt = alt;
  image.src = embedded.getAttribute("src") ?? "";
  return image;
}
