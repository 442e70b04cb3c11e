// Every bundled transcript, through the native engine and through the module in an exported page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { Engine } from "../page/engine.js";
import { unpack } from "../page/unpack.js";
import { advent, exported, scratch, TOP } from "./harness.js";

/** @param {string} reply */
const tidy = (reply) =>
  reply
    .replace(/[^\S\n]+$/gm, "")
    .replace(/^\n+|\n+$/g, "")
    .normalize();

/** @param {string} text */
function parse(text) {
  const exchanges = [{ input: "", wait: 0, reply: "" }];
  let [seed, wait] = ["0", 0];
  for (const line of text.split(/\r?\n/)) {
    const [, note, value] = line.match(/^%\s*(seed|wait)\s+(\S+)\s*$/) ?? [];
    if (note === "seed") seed = value;
    if (note === "wait") wait += Math.round(Number(value) * 1000);
    if (line.startsWith(">")) {
      exchanges.push({ input: line.slice(1).trim(), wait, reply: "" });
      wait = 0;
    } else if (!line.startsWith("%")) {
      exchanges[exchanges.length - 1].reply += `${line.replace(/^\\/, "")}\n`;
    }
  }
  return { seed, exchanges };
}

/** @param {string} address */
async function engineFor(address) {
  const page = readFileSync(new URL(address), "utf8");
  const [module, files] = [...page.matchAll(/data-z85="([^"]*)"/g)].map(([, text]) => unpack(text));
  const engine = await Engine.start(await module.arrayBuffer());
  engine.ask("load", { files: await files.json() });
  return engine;
}

/**
 * A transcript with all that the native engine says, even where the original leaves a reply open with "...".
 * @param {string} world
 * @param {string} transcript
 */
function nativePlay(world, transcript) {
  const copy = join(scratch, "native.transcript");
  writeFileSync(copy, readFileSync(transcript, "utf8").replace(/^\.\.\.$/gm, ""));
  advent(["test", world, copy, "--bless"]);
  return readFileSync(copy, "utf8");
}

const WORLDS = join(TOP, "worlds");
const names = readdirSync(WORLDS, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".transcript"));
assert.notEqual(names.length, 0);

for (const name of names) {
  test(name, async () => {
    const [world] = name.split(".");
    const { seed, exchanges } = parse(nativePlay(join(WORLDS, `${world}.toml`), join(WORLDS, name)));
    const text = world === basename(world) ? undefined : readFileSync(join(WORLDS, `${world}.toml`), "utf8");
    const engine = await engineFor(exported(basename(world), text));
    let wantsKeys = false;
    for (const [index, { input, wait, reply }] of exchanges.entries()) {
      /** @type {Turn | null} */
      const turn =
        index === 0 ? engine.ask("start", { seed }) : engine.ask(wantsKeys ? "press" : "play", { input, wait });
      wantsKeys = turn?.scene.wantsKeys ?? true;
      assert.equal(tidy(turn?.text ?? ""), tidy(reply), `reply ${index}, to "${input}"`);
      // Looking at what can be clicked must not change the game.
      for (const thing of turn?.scene.things.keys() ?? []) engine.ask("offer", { thing });
    }
  });
}
