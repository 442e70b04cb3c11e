// Finds and makes elements. Text only ever enters the page as a text node.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Iterable<Node | string>} children
 */
export function make(tag, className = "", children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const made = make("button", "", [label]);
  made.onclick = act;
  return made;
}

/**
 * Fills a group with buttons. One whose label stays is kept, so that it keeps the focus.
 * @param {HTMLElement} group
 * @param {[string, () => void][]} wanted
 */
export function setButtons(group, wanted) {
  const spare = [...group.querySelectorAll("button")];
  const buttons = wanted.map(([label, act]) => {
    const index = spare.findIndex((old) => old.textContent === label);
    return index < 0 ? button(label, act) : Object.assign(spare.splice(index, 1)[0], { onclick: act });
  });
  for (const old of spare) old.remove();
  buttons.forEach((each, index) => {
    if (group.children[index] !== each) group.insertBefore(each, group.children[index] ?? null);
  });
}

/** Whether the player probably has a keyboard, so that focusing a field brings none up on the screen. */
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
