// Unpacks the engine and the world, and wires the page to them.

import { setUpAppearance } from "./appearance.js";
import { byId } from "./dom.js";
import { Engine } from "./engine.js";
import { setUpFiles } from "./files.js";
import { label } from "./labels.js";
import { notify, errorMessage } from "./notice.js";
import { Session } from "./session.js";
import { GameStorage } from "./storage.js";
import { unpack } from "./unpack.js";

/** @param {string} id The element in which `advent export` left the data. */
const embedded = (id) => unpack(byId(id).dataset.z85 ?? "");

async function main() {
  const engine = await Engine.start(await embedded("module").arrayBuffer());
  /** @type {Load["files"]} */
  const files = await embedded("world").json();
  const cover = engine.ask("load", { files });
  const storage = new GameStorage(cover.id);
  const session = new Session(engine, storage, cover);
  setUpAppearance(storage);
  setUpFiles(cover.title, files[0][0], session);
  session.open();
  performance.mark("ready");
}

/** @param {unknown} error */
const tellOfFault = (error) => notify(label("page_broken", { reason: errorMessage(error) }));

addEventListener("error", ({ error }) => error && tellOfFault(error));
addEventListener("unhandledrejection", ({ reason }) => tellOfFault(reason));
main().catch((error) => notify(label("page_cannot_start", { reason: errorMessage(error) })));
