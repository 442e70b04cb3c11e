// What a published game has: a title page, its author's look and language, and transcripts for its testers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { advent, assertAccessible, click, exported, launch, newPage, scratch, TOP, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} path */
const read = (path) => readFileSync(join(TOP, path), "utf8");
const LABELS = [...read("worlds/library/page.toml").matchAll(/^page_\w+/gm)].flat();

test("the page uses each of its messages, and no other", () => {
  const sources = readdirSync(join(TOP, "web/page")).map((name) => read(`web/page/${name}`));
  const used = new Set(sources.join().match(/(?<=["{])page_(?!up"|down")\w+/g));
  assert.deepEqual([...used].toSorted(), LABELS.toSorted());
});

test("a world can replace every word of the page, and choose its look", async (t) => {
  const world = `[world]
    title = "מגדלור"
    author = "דנה"
    blurb = "האור כבה."
    cover = "tower"
    language = "he"
    start = "quay"
    theme = { font = "mono", dark = { paper = "#0b1d2a", ink = "#dfe8ee", accent = "#fc6" } }
    [rooms.quay]
    name = "רציף"
    [pictures]
    tower = "-=[*]=-"
    [messages]
    ${LABELS.map((name, index) => `${name} = { replaces = true, say = "תווית ${index}" }`).join("\n")}`;
  const page = await newPage(t, browser);
  await visit(page, exported("lighthouse", world));
  assert.deepEqual(await page.locator("#title-page :is(pre, p)").allInnerTexts(), [
    "-=[*]=-",
    "מגדלור",
    "דנה",
    "האור כבה.",
  ]);
  const look = await page.locator("#story").evaluate((story) => {
    const { direction, color, fontFamily } = getComputedStyle(story);
    return [document.documentElement.lang, direction, color, fontFamily.endsWith("monospace")];
  });
  assert.deepEqual(look, ["he", "rtl", "rgb(223, 232, 238)", true]);
  await assertAccessible(page);
  const words = await page.evaluate(() => {
    // The verbs are the library's patterns, which a world translates apart from the page.
    for (const part of document.querySelectorAll("script, noscript, #actions")) part.remove();
    const labels = [...document.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel);
    return document.body.textContent + labels.join();
  });
  assert.doesNotMatch(words, /[a-z]/i);
});

test("a tester's transcript has their notes, outlives a reload and a restart, and passes as a test", async (t) => {
  const page = await newPage(t, browser);
  const cloak = exported("cloak");
  await visit(page, cloak);
  await type(page, "script", "w", "* the hook wants a description", "drop cloak");
  await click(page, "Undo", "east");
  await visit(page, cloak);
  assert.match(await page.locator("#status").innerText(), /Turn 2$/);
  await type(page, "s");
  await click(page, "Restart", "Start again", "Options", "Download the transcript");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "The game before")]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  const text = readFileSync(file, "utf8");
  assert.match(text, /\* the hook wants a description[^]*> s\nDarkness/);
  advent(["test", "cloak", file]);
  writeFileSync(file, text.replace("Darkness\nIt", "Daylight\nIt"));
  assert.throws(() => advent(["test", "cloak", file]));
});
