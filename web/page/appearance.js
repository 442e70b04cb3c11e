// The player's choice of theme and text size.

import { find } from "./dom.js";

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
      storage.set(control.id, control.value);
    });
  };
  bind(find("theme", HTMLSelectElement), (theme) => root.setAttribute("data-theme", theme));
  bind(find("size", HTMLInputElement), (percent) => root.style.setProperty("font-size", `${percent}%`));
}
