// Unpacks the engine and the world, and wires the page to them.

import { offerAppearance } from "./appearance.js";
import { find, part } from "./dom.js";
import { Engine } from "./engine.js";
import { offerFiles } from "./files.js";
import { drawKeypad, listenForKeys } from "./keypad.js";
import { closeOnClickOutside, openMenu } from "./menu.js";
import { notify, reasonFor } from "./notice.js";
import { Session } from "./session.js";
import { Locker } from "./storage.js";
import { showTitlePage } from "./story.js";

/**
 * The bytes that `advent export` left in an element.
 * @param {string} id
 */
function unpack(id) {
  const letters = atob(part(id).dataset.base64 ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @param {Session} session */
function offerTools(session) {
  part("undo").addEventListener("click", () => session.undo());
  part("restart").addEventListener("click", () => {
    if (session.isUnderWay) openMenu("Start again from the beginning?", [["Start again", () => session.start()]]);
    else session.start();
  });
  find("restart", HTMLButtonElement).disabled = false;
  for (const dialog of document.querySelectorAll("dialog")) closeOnClickOutside(dialog);
  part("open-options").addEventListener("click", () => find("options", HTMLDialogElement).showModal());
}

async function main() {
  const engine = await Engine.start(unpack("module"));
  const cover = engine.ask("load", { files: JSON.parse(new TextDecoder().decode(unpack("world"))) });
  const locker = new Locker(cover.id);
  const session = new Session(engine, locker);
  showTitlePage(cover);
  offerAppearance(locker);
  offerFiles(cover.title, session);
  offerTools(session);
  part("undo").hidden = !cover.hasUndo;
  drawKeypad(cover.keys, (key) => session.press(key));
  listenForKeys((key) => session.press(key));
  session.open();
  performance.mark("ready");
}

addEventListener("error", ({ error }) => {
  if (error) notify(`Something went wrong: ${reasonFor(error)}. Reload the page to go on.`);
});
main().catch((error) => notify(`This browser cannot start the game: ${reasonFor(error)}.`));
