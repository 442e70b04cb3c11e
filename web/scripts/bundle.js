// Joins and minifies scripts and styles.

import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

/**
 * The text of a script or a style sheet, with all that it imports.
 * @param {string} entry Its path within `web/`.
 * @param {Record<string, string>} texts Constants that the script declares, and whose values are these texts.
 */
export function bundle(entry, texts = {}) {
  const { outputFiles } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    define: Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)])),
  });
  return outputFiles[0].text;
}
