// Gathers the starter, the bundled worlds and the cookbook's recipes, as projects for the studio.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WEB } from "./bundle.js";
import { sectionsOf } from "./manual.js";

const WORLDS = join(WEB, "../worlds");

/** @param {string} name */
const readText = (name) => readFileSync(join(WORLDS, name), "utf8");

/**
 * @param {string} name
 * @returns {FileChange}
 */
function readFile(name) {
  const isText = /\.(toml|transcript)$/.test(name);
  return isText ? { name, text: readText(name) } : { name, base64: readFileSync(join(WORLDS, name), "base64") };
}

/** Its first two lines are about the schema file, which the studio does without. */
export function starter() {
  const text = readText("starter/world.toml").replace(/^#:schema.*\n.*\n/, "");
  return { main: "game.toml", files: [{ name: "game.toml", text }] };
}

/** A world has the files whose names start with its own, and those in the folder of that name. */
export function worlds() {
  const names = readdirSync(WORLDS, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
  const files = names.filter((name) => name.includes(".")).toSorted();
  return files
    .filter((name) => /^[^/]+\.toml$/.test(name))
    .map((main) => ({
      title: readText(main).match(/^title = "(.*)"/m)?.[1] ?? main,
      main,
      files: files.filter((name) => name.split(/[./]/)[0] === main.split(".")[0]).map(readFile),
    }));
}

export function recipes() {
  return sectionsOf("cookbook.md").flatMap(({ heading, tokens }) => {
    const block = tokens.find((token) => token.type === "code" && token.lang === "toml");
    if (block?.type !== "code") return [];
    return [{ title: heading, main: "recipe.toml", files: [{ name: "recipe.toml", text: `${block.text}\n` }] }];
  });
}
