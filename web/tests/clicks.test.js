// Whole parser games on a phone, with no key pressed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, click, exported, heard, launch, newPage, PHONE, TOP, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** @typedef {import("./harness.js").Page} Page */

/** @type {Record<string, string>} */
const WAYS = { n: "north", e: "east", s: "south", w: "west", u: "up", d: "down" };

/**
 * Clicks the buttons that a script names between commas and line breaks. A letter stands for a direction.
 * @param {Page} page
 * @param {string} script
 */
const follow = (page, script) => click(page, ...script.split(/\s*[,\n]\s*/).map((name) => WAYS[name] ?? name));

/**
 * Taps each word where the story last has it.
 * @param {Page} page
 * @param {string[]} words
 */
async function tapWords(page, ...words) {
  for (const word of words) {
    const pattern = new RegExp(`\\b${word}\\b`, "i");
    const paragraph = page.locator("#entries p", { hasText: pattern }).last();
    await paragraph.scrollIntoViewIfNeeded();
    const { x, y } = await paragraph.evaluate(({ firstChild }, wanted) => {
      const range = new Range();
      const start = (firstChild?.textContent ?? "").search(wanted);
      range.setStart(/** @type {Node} */ (firstChild), start + 1);
      return range.getBoundingClientRect();
    }, pattern);
    await page.touchscreen.tap(x, y + 8);
  }
}

test("Cloak of Darkness is won by clicks alone", async (t) => {
  const page = await newPage(t, browser, { ...PHONE, colorScheme: "dark" });
  await visit(page, exported("cloak"));
  await click(page, "west", "velvet cloak (worn)");
  await assertAccessible(page);
  assert.match(await click(page, "put on …", "brass hook"), /score has gone up/);
  await click(page, "east", "south");
  await click(page, "Map");
  assert.deepEqual(await page.locator("#chart .room").allTextContents(), ["Bar", "Opera House Foyer", "Cloakroom"]);
  await assertAccessible(page);
  assert.match(await click(page, "message", "examine"), /You have won/);
  assert.match(await page.locator("#status").innerText(), /^Bar · Score 2 of 2/);
  await click(page, "Undo");
  assert.match(await page.locator("#status").innerText(), /^Bar · Score 1 of 2/);
});

test("the doors game takes its default answers, and is left by clicks alone", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, `${exported("doors")}?seed=1`);
  assert.match(await click(page, "Enter", "Enter"), /^Welcome, stranger/);
  for (let doors = 0; doors < 20 && (await page.locator("#exits button").count()) > 0; doors++) {
    assert.deepEqual(await page.locator("#exits button").allTextContents(), ["north", "east", "south", "west"]);
    await click(page, "north");
  }
  assert.match(await heard(page), /You have found the exit, stranger/);
});

test("The Bakery is won by clicks alone", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, `${exported("bakery")}?seed=3`);
  await follow(page, `n, w, ${"baker, talk to, ".repeat(4)}4 loaves of bread, eat, 3 loaves of bread, eat`);
  assert.match(await page.locator("#status").innerText(), /^Bakery · Health 5 of 5/);
  await follow(page, "e, e, e, knight's tomb, open, sword, take, s, s, s");
  const blow = "troll, attack with …, sword";
  await follow(page, `${blow}, ${blow}, 2 loaves of bread, eat, bread, eat, ${blow}`);
  assert.match(await follow(page, blow), /You have won/);
});

test("Thursday is won by clicks alone, with its year and its passwords tapped out", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("thursday"));
  await follow(
    page,
    `doormat, more…, look under, s, w, n, tuba, more…, blow, s, e, e, e, e, lost property hamper, open, shrimping net, take, w, w, w
    fountain, more…, fish, e, s, bicycle lamp, more…, buy, n, w, n, n, w, clothes prop, take, lace curtain, wear
    e, s, s, w, w, n, beehive, examine, honey, more…, take, s, e, e, e, n, honeycomb, give to …, Mrs Dunnock, s, w, w, w
    sunflower, more…, shake, e, e, n, n, w, u, handful of seeds, give to …, pigeon, scrubbing brush, take, d, e, s, s, w, s
    gravestone, more…, rub, n, e, n, n, frosted door, unlock with …, small key, e, safe, more…, set to …, 1, 8, 8, 8`,
  );
  assert.match(await follow(page, "Delete a word, 1, 8, 8, 7, Enter"), /swings open/);
  await follow(
    page,
    `Inspector's cap, wear, w, bicycle lamp, switch on, d, pneumatic tube, examine, stuck docket, more…, take, u, s, s, w, sticky bun, give to …, goat
    e, e, e, s, honeycomb, more…, put on …, mooring rope, punt, enter, e, e, more…, say …`,
  );
  await tapWords(page, "too", "soon");
  assert.equal(await page.locator("#line").inputValue(), "say too soon ");
  await follow(page, "Enter, n, hint, hint, Mr Nemo, talk to, words…");
  await tapWords(page, "tomorrow");
  await follow(
    page,
    `Enter, e, n, more…, listen, s, w, s, punt, enter, w, w, n, w, Thursday, give to …, Constable Budge
    w, oak door, unlock with …, iron key, s, u, u, Thursday, more…, deliver`,
  );
  assert.match(await heard(page), /You have won/);
});

test("Top Water shows its picture, and is won by clicks alone", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("topwater"));
  assert.ok(await page.getByRole("img", { name: /^A valley at dusk/ }).isVisible());
  await follow(page, readFileSync(join(TOP, "tests/fixtures/topwater_taps.txt"), "utf8").trim());
  assert.match(await heard(page), /You have won/);
});

test("hidden scenery has no button until the story names it, and keeps it after a reload", async (t) => {
  const world = `world = { title = "Cell", start = "cell" }
    rooms = { cell = { description = "A damp wall.", exits.down = { to = "tunnel", when = "brick.open" } }, tunnel = {} }
    items.wall = { in = "cell", scenery = true, description = "One brick is loose." }
    items.brick = { in = "cell", scenery = true, openable = true }
    items.box = { in = "cell", container = true, openable = true }
    items.file = { in = "box" }`;
  const page = await newPage(t, browser, PHONE);
  const address = exported("cell", world);
  await visit(page, address);
  assert.doesNotMatch((await page.locator("main, aside").allTextContents()).join(), /brick|file|down|tunnel/i);
  await page.locator("#line").fill("x b");
  assert.deepEqual(await page.locator("#completions button").allTextContents(), ["box"]);
  await click(page, "wall", "examine");
  await visit(page, address);
  assert.match(await click(page, "brick", "open", "down"), /^Tunnel/);
});

test("topics and answers are clicked, but for those without a label", async (t) => {
  const world = `world = { title = "Gate", start = "gate" }
    rooms.gate = {}
    npcs.guard = { in = "gate", topics = [
      { words = ["toll"], label = "The toll", do = "ask pay" }, { words = ["bribe"], label = "", say = "Hush." }] }
    questions.pay = { say = "Will you pay?", choices = [
      { words = ["yes"], do = 'win "Pass."' }, { words = ["no"], say = "Go." }, { words = ["swordfish"], say = "Ah." }] }`;
  const page = await newPage(t, browser, PHONE);
  const choices = () => page.locator("#choices button").allTextContents();
  await visit(page, exported("gate", world));
  await click(page, "guard", "talk to");
  assert.deepEqual(await choices(), ["The toll"]);
  await click(page, "The toll");
  assert.deepEqual(await choices(), ["yes", "no"]);
  assert.match(await click(page, "yes"), /^Pass\./);
});

test("an NPC's menu has no topics until the NPC has listed them", async (t) => {
  const world = `world = { title = "Watch", start = "gate" }
    vars.awake = false
    rooms.gate = {}
    npcs.guard = { in = "gate", topics = [{ words = ["treasure"], say = "Under the oak." }] }
    rules = [{ on = "talk guard", when = "not awake", refuse = "He snores." }, { on = "wait", after = "awake = true" }]`;
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("watch", world));
  assert.equal(await click(page, "guard", "talk to", "guard"), "He snores.");
  assert.deepEqual(await page.locator("#offers button").allTextContents(), ["examine", "talk to", "more…"]);
  await click(page, "Cancel", "wait", "guard", "talk to", "look");
  assert.equal(await click(page, "guard", "“treasure”"), "Under the oak.");
});
