// The dialog in which the player picks one of several things to do.

import { find, byId, setButtons } from "./dom.js";
import { markOverflow } from "./overflow.js";

/**
 * Shows buttons under a title. Each closes the menu before it acts, and so may open another.
 * @param {string} title
 * @param {[string, () => void][]} buttons
 */
export function openMenu(title, buttons) {
  const menu = find("menu", HTMLDialogElement);
  /** @param {() => void} act */
  const closing = (act) => () => {
    menu.close();
    act();
  };
  byId("menu-title").textContent = title;
  setButtons(
    byId("offers"),
    buttons.map(([label, act]) => [label, closing(act)]),
  );
  menu.showModal();
  menu.querySelector("button")?.focus();
  byId("offers").scrollTop = 0;
  markOverflow();
}

export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    closeOnClickOutside(dialog);
  }
}

/** @param {HTMLDialogElement} dialog */
function closeOnClickOutside(dialog) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}
