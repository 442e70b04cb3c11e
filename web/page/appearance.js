// The player's choice of theme and text size.

import { byId, find } from "./dom.js";
import { centreMap } from "./map.js";
import { revealLastEntry } from "./story.js";

/** The dialog keeps its size while it is open. Otherwise the slider would move under the pointer that drags it. */
function openOptions() {
  const dialog = find("options", HTMLDialogElement);
  dialog.style.fontSize = getComputedStyle(document.body).fontSize;
  dialog.showModal();
}

/** @param {import("./storage.js").GameStorage} storage */
export function setUpAppearance(storage) {
  const root = document.documentElement;
  /**
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {(value: string) => void} apply
   */
  const bind = (control, apply) => {
    control.value = storage.get(control.id) ?? control.value;
    apply(control.value);
    control.addEventListener("input", () => {
      apply(control.value);
      revealLastEntry();
      centreMap();
      storage.set(control.id, control.value);
    });
  };
  bind(find("theme", HTMLSelectElement), (theme) => root.setAttribute("data-theme", theme));
  bind(find("size", HTMLInputElement), (percent) => root.style.setProperty("font-size", `${percent}%`));
  byId("open-options").addEventListener("click", openOptions);
}
