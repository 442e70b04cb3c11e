// Saves as files, in the terminal's format.

import { find, createElement, byId } from "./dom.js";
import { notify, errorMessage } from "./notice.js";

const MAX_SAVE_BYTES = 64 * 2 ** 20;

/**
 * @param {string} title The world's title, after which the file is named.
 * @param {{ save(): string, restore(save: string): void }} game
 */
export function setUpFiles(title, game) {
  const picker = find("file", HTMLInputElement);
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"]).join("-").slice(0, 60);
  byId("download").addEventListener("click", () => download(`${name}.json`, game.save()));
  byId("upload").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    find("options", HTMLDialogElement).close();
    try {
      if (file.size > MAX_SAVE_BYTES) throw new Error("it is too large to be a save");
      game.restore(await file.text());
    } catch (error) {
      notify(`“${file.name}” was not restored: ${errorMessage(error)}. Nothing has changed.`);
    }
    picker.value = "";
  });
}

/**
 * @param {string} name
 * @param {string} json
 */
function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
