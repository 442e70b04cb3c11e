// Unpacks the studio's script and runs it. The page's policy allows that script by its hash.

import { byId } from "../page/dom.js";
import { unpack } from "../page/unpack.js";

async function load(): Promise<void> {
  const text = await unpack(byId("script").dataset.z85 ?? "").text();
  document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
}

load().catch(() =>
  byId("notices").append("This browser cannot start the studio. It needs one from mid-2024 or later."),
);
