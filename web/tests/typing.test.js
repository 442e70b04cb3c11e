// Keys and taps go where the player meant them to.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, exported, heard, launch, newPage, PHONE, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");

/** @typedef {import("./harness.js").Page} Page */

/** @param {Page} page */
const lineOf = (page) => page.locator("#line").inputValue();
/** @param {Page} page */
const lastEcho = (page) => page.locator(".echo").last().innerText();

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const DETOURS = {
  "Restart and Cancel": (page) => click(page, "Restart", "Cancel"),
  "Restart and Escape": async (page) => (await click(page, "Restart")) && page.keyboard.press("Escape"),
  "Restart, with its question still open": (page) => click(page, "Restart"),
  "Options and Close": (page) => click(page, "Options", "Close"),
  Undo: (page) => click(page, "Undo"),
  "Undo by keyboard": (page) => page.locator("#undo").press("Enter"),
  "a menu of verbs": (page) => click(page, "velvet cloak (worn)", "examine"),
  "a click on the story": (page) => page.locator(".entry").last().click(),
};

for (const [device, options] of Object.entries({ desktop: {}, "tablet with a keyboard": PHONE })) {
  test(`on a ${device}, what is typed after any button goes to the prompt`, async (t) => {
    const page = await newPage(t, browser, options);
    await visit(page, cloak);
    await type(page, "w", "z", "z");
    for (const [name, detour] of Object.entries(DETOURS)) {
      await detour(page);
      await page.keyboard.type("look at the hook\n");
      assert.equal(await lastEcho(page), "> look at the hook", name);
      assert.match(await page.locator("#status").innerText(), /^Cloakroom/, name);
    }
  });
}

test("Space and Enter do not press a clicked button again", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "z", "z", "z");
  await click(page, "Undo");
  await page.keyboard.type(" \n");
  assert.match(await page.locator("#status").innerText(), /Turn 2$/);
});

test("Tab shows each completion in turn, and completes letters that have no plain form", async (t) => {
  const world = `world = { title = "Deli", start = "deli" }
    rooms.deli = {}
    items = { a = { name = "smørrebrød", in = "deli" }, b = { name = "Straße sign", in = "deli" },
      c = { name = "lamp", in = "deli" }, d = { name = "ladder", in = "deli" } }`;
  const page = await newPage(t, browser);
  await visit(page, exported("deli", world));
  /** @type {[string, string[]][]} */
  const cases = [
    ["x smø", ["x smørrebrød "]],
    ["x Straß", ["x Straße "]],
    ["x l", ["x la", "x ladder", "x lamp", "x ladder"]],
  ];
  for (const [typed, lines] of cases) {
    await page.keyboard.press("Escape");
    await page.keyboard.type(typed);
    for (const line of lines) {
      await page.keyboard.press("Tab");
      assert.equal(await lineOf(page), line);
    }
  }
  assert.equal(await page.evaluate(() => document.activeElement?.id), "line");
});

test("a click drops a command that a button began, and keeps one that the player typed", async (t) => {
  const page = await newPage(t, browser);
  const world = `world = { title = "Echo", start = "cave" }
    rooms = { cave.exits.west = "ledge", ledge.exits.east = "cave" }
    rules = [{ on = "say hello", say = "Hello, hello." }]`;
  await visit(page, exported("echo", world));
  await click(page, "more…", "say …");
  assert.equal(await lineOf(page), "say ");
  await click(page, "west");
  assert.equal(await lineOf(page), "");
  await page.keyboard.type("hang");
  await click(page, "east");
  assert.equal(await lineOf(page), "hang");
});

test("a double tap does no more than a single one", async (t) => {
  const world = `world = { title = "Larder", start = "larder" }
    rooms.larder = {}
    items = { apple.in = "larder", bread.in = "larder", cheese.in = "larder" }`;
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("larder", world));
  await page.getByRole("button", { name: "apple" }).dblclick();
  assert.equal(await page.locator("dialog[open] h2").innerText(), "apple");
  await page.waitForTimeout(500);
  await page.getByRole("button", { name: "take", exact: true }).dblclick();
  assert.deepEqual(await page.locator(".echo").allInnerTexts(), ["> take apple"]);
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("a thumb that goes on tapping the keypad cannot play again, and Enter does", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("frodo"));
  const keys = await page.locator("#keypad button").all();
  const places = await Promise.all(keys.map((key) => key.boundingBox()));
  await page.getByRole("button", { name: "north 8" }).tap();
  await page.locator("#play-again:enabled").waitFor();
  for (const box of places) await page.touchscreen.tap((box?.x ?? 0) + 10, (box?.y ?? 0) + 10);
  assert.match(await page.locator("#entries").innerText(), /steps off the edge/);
  await page.keyboard.press("Enter");
  assert.match(await heard(page), /80 seconds left/);
});

test("an ending has no asterisks, and Enter plays again once it has been seen", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "w", "hang cloak on hook", "e", "s");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await type(page, "read message", "");
  assert.equal(await page.locator(".fanfare").textContent(), "You have won");
  assert.doesNotMatch(await page.locator("main").innerText(), /\*/);
  await page.clock.runFor(1000);
  assert.match(await type(page, ""), /November rain/);
});

test("a finished board game says after a reload how it ended, and offers no undo", async (t) => {
  const page = await newPage(t, browser);
  const frodo = exported("frodo");
  await visit(page, frodo);
  await page.keyboard.press("8");
  await visit(page, frodo);
  assert.match(await heard(page), /steps off the edge/);
  assert.doesNotMatch(await heard(page), /undo/);
});

test("the text-size slider follows a mouse step by step", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await click(page, "Options");
  const slider = page.getByLabel("Text size");
  const box = await slider.boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + 1, box.y + box.height / 2);
  await page.mouse.down();
  const sizes = new Set();
  for (let x = box.x; x <= box.x + box.width; x += 3) {
    await page.mouse.move(x, box.y + box.height / 2);
    sizes.add(Number(await slider.inputValue()));
  }
  assert.deepEqual([...sizes], [80, 90, 100, 110, 120, 130, 140, 150, 160, 170, 180]);
});

test("the parser's question has buttons, and a click is echoed in the game's words", async (t) => {
  const world = `world = { title = "Crypt", start = "crypt" }
    rooms.crypt = {}
    items.tomb = { name = "knight's tomb", in = "crypt", openable = true }
    items.a = { name = "iron key", in = "crypt" }
    items.b = { name = "brass key", in = "crypt" }
    npcs.verger = { in = "crypt", topics = [{ words = ["bats"], label = "The bats", say = "Harmless." }] }`;
  const page = await newPage(t, browser);
  await visit(page, exported("crypt", world));
  await click(page, "knight's tomb", "open");
  assert.equal(await lastEcho(page), "> open knight's tomb");
  await click(page, "verger", "talk to", "The bats");
  assert.equal(await lastEcho(page), "> The bats");
  await type(page, "take key");
  await page.locator("#choices").getByText("brass key").click();
  assert.deepEqual(await page.locator("#carried button").allInnerTexts(), ["brass key"]);
  assert.match(await click(page, "help"), /undo/);
});
