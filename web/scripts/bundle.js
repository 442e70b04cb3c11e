// Joins and minifies scripts and styles.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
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

/**
 * The licences of the packages that a script takes code from, which must go wherever that code goes.
 * @param {string} entry
 */
export function licences(entry) {
  const { metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notice = (/** @type {string} */ folder) => {
    const file = readdirSync(join(WEB, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
    return `${folder.replace("node_modules/", "")}\n\n${readFileSync(join(WEB, folder, file), "utf8")}\n`;
  };
  return [...new Set(folders)].toSorted().map(notice).join("").replaceAll("\r", "");
}
