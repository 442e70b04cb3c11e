// Unpacks the engine and the world, and wires the page to them.

import { setUpAppearance } from "./appearance.js";
import { find, byId } from "./dom.js";
import { Engine } from "./engine.js";
import { setUpFiles } from "./files.js";
import { drawKeypad, listenForKeys } from "./keypad.js";
import { closeOnClickOutside, openMenu } from "./menu.js";
import { notify, errorMessage } from "./notice.js";
import { Session } from "./session.js";
import { GameStorage } from "./storage.js";
import { showTitlePage } from "./story.js";
import { unpack } from "./unpack.js";

/** @param {string} id The element in which `advent export` left the data. */
const embedded = (id) => unpack(byId(id).dataset.z85 ?? "");

/** @param {Session} session */
function setUpTools(session) {
  byId("undo").addEventListener("click", () => session.undo());
  byId("restart").addEventListener("click", () => {
    if (session.isUnderWay) openMenu("Start again from the beginning?", [["Start again", () => session.start()]]);
    else session.start();
  });
  find("restart", HTMLButtonElement).disabled = false;
  for (const dialog of document.querySelectorAll("dialog")) closeOnClickOutside(dialog);
  byId("open-options").addEventListener("click", () => find("options", HTMLDialogElement).showModal());
}

async function main() {
  const engine = await Engine.start(await embedded("module").arrayBuffer());
  const cover = engine.ask("load", { files: await embedded("world").json() });
  const storage = new GameStorage(cover.id);
  const session = new Session(engine, storage);
  showTitlePage(cover);
  setUpAppearance(storage);
  setUpFiles(cover.title, session);
  setUpTools(session);
  byId("undo").hidden = !cover.hasUndo;
  drawKeypad(cover.keys, (key) => session.press(key));
  listenForKeys((key) => session.press(key));
  session.open();
  performance.mark("ready");
}

addEventListener("error", ({ error }) => {
  if (error) notify(`Something went wrong: ${errorMessage(error)}. Reload the page to go on.`);
});
main().catch((error) => notify(`This browser cannot start the game: ${errorMessage(error)}.`));
