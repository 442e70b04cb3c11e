// The author's small choices, such as the theme. They are not worth a warning if the storage will not take them.

import { find } from "../page/dom.js";

/** It is given by name, because a storage that is blocked throws as soon as it is touched. */
type StorageName = "localStorage" | "sessionStorage";

export function recall(name: string, storage: StorageName = "localStorage"): string | null {
  try {
    return window[storage].getItem(`advent studio ${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string, storage: StorageName = "localStorage"): void {
  try {
    window[storage].setItem(`advent studio ${name}`, value);
  } catch {
    // The choice lasts while the page is open.
  }
}

export function setUpTheme(): void {
  const menu = find("theme", HTMLSelectElement);
  menu.value = recall("theme") ?? menu.value;
  document.documentElement.dataset.theme = menu.value;
  menu.addEventListener("change", () => {
    document.documentElement.dataset.theme = menu.value;
    remember("theme", menu.value);
  });
}
