// Writes the committed products that need only Node.js: all, or those that are named.
// With --check it writes nothing, and fails if any is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, WEB } from "./bundle.js";
import { studio } from "./studio.js";

/** By their paths from `web/`. */
const PRODUCTS = {
  "built/page.js": () => bundle("page/main.js"),
  "built/page.css": () => bundle("page/main.css"),
  "../studio.html": studio,
};

const named = process.argv.slice(2).filter((word) => word !== "--check");

for (const [name, make] of Object.entries(PRODUCTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const [path, text] = [join(WEB, name), make()];
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} was not built from these sources: run web/build, and commit the result`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
    console.log(`Wrote ${path}, ${Buffer.byteLength(text)} bytes`);
  }
}
