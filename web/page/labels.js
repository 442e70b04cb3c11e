// The page's own words. They are the library's `page_` messages, so a world can reword or translate them.

import { byId } from "./dom.js";

/** @type {Record<string, string>} */
const LABELS = JSON.parse(byId("labels").dataset.json ?? "");

/**
 * A message, with a value in place of each `{parameter}`.
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function label(name, values = {}) {
  return LABELS[name].replace(/\{(\w+)\}/g, (whole, parameter) =>
    Object.hasOwn(values, parameter) ? String(values[parameter]) : whole,
  );
}
