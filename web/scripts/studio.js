// Puts the studio together as one file.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "fflate";
import { Z85_DIGITS } from "../page/unpack.js";
import { bundle, licences, WEB } from "./bundle.js";
import { recipes, starter, worlds } from "./examples.js";
import { manual } from "./manual.js";

/**
 * The opposite of `decodeZ85` in `page/unpack.js`.
 * @param {Uint8Array} bytes
 */
function encodeZ85(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += 4) {
    const group = bytes.subarray(start, start + 4);
    const number = group.reduce((sum, byte) => sum * 256 + byte, 0);
    text += "#".repeat(4 - group.length);
    for (let power = group.length; power >= 0; power--) text += Z85_DIGITS[Math.floor(number / 85 ** power) % 85];
  }
  return text;
}

/** @param {string} text */
const pack = (text) => encodeZ85(gzipSync(new TextEncoder().encode(text), { level: 9, mtime: 0 }));

/** @param {string} script */
const policyHash = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

export function studio() {
  const loader = bundle("studio/loader.ts");
  const player = bundle("studio/player/bridge.ts");
  const script = bundle("studio/main.ts", {
    WORKER_SCRIPT: bundle("studio/worker/worker.ts"),
    PLAYER_SCRIPT: player,
    PLAYER_STYLES: bundle("studio/player/main.css"),
  });
  /** @type {import("../studio/contents.ts").Contents} */
  const contents = { manual: manual(), starter: starter(), worlds: worlds(), recipes: recipes() };
  /** @type {Record<string, string>} */
  const parts = {
    // The player's frame inherits this policy. CodeMirror writes its own styles.
    policy:
      `default-src 'none'; script-src ${[loader, script, player].map(policyHash).join(" ")} 'wasm-unsafe-eval'; ` +
      "style-src 'unsafe-inline'; img-src data:; worker-src blob:; base-uri 'none'; form-action 'none'",
    styles: `<style>${bundle("studio/main.css")}</style>`,
    script: pack(script),
    loader: `<script type="module">${loader}</script>\n<!--\n${licences("studio/main.ts")}-->`,
    module: encodeZ85(readFileSync(join(WEB, "built/studio.wasm.gz"))),
    contents: pack(JSON.stringify(contents)),
  };
  return readFileSync(join(WEB, "studio/studio.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}
