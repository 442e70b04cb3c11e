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
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Iterable<Node | string>} children
 */
export function createElement(tag, className = "", children = []) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) element.append(child);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const element = createElement("button", "", [label]);
  element.onclick = act;
  return element;
}

/**
 * Fills a group with buttons. A button whose label is still wanted is reused, so that it keeps the focus.
 * @param {HTMLElement} group
 * @param {[string, () => void][]} wanted
 */
export function setButtons(group, wanted) {
  const spare = [...group.querySelectorAll("button")];
  const buttons = wanted.map(([label, act]) => {
    const index = spare.findIndex((old) => old.textContent === label);
    if (index < 0) return button(label, act);
    const [kept] = spare.splice(index, 1);
    kept.onclick = act;
    return kept;
  });
  for (const old of spare) old.remove();
  buttons.forEach((each, index) => {
    if (group.children[index] !== each) group.insertBefore(each, group.children[index] ?? null);
  });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  // With a more exact type, some browsers add an ending of their own to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const openDialog = () => [...document.querySelectorAll("dialog")].find((dialog) => dialog.open);

/** Whether the player probably has a keyboard, so that focusing a field will not open one on the screen. */
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
