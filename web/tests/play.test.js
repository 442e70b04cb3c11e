// Whole games in the browser: typed and keyed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, click, exported, heard, launch, newPage, PHONE, TOP, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} name */
function inputsOf(name) {
  const text = readFileSync(join(TOP, "worlds", name), "utf8");
  return {
    seed: text.match(/^% seed (\d+)/m)?.[1],
    inputs: [...text.matchAll(/^> ?(.*)$/gm)].map(([, input]) => input),
  };
}

test("the doors game is typed to its end, and its picture keeps its layout on a phone", async (t) => {
  const page = await newPage(t, browser, PHONE);
  const { seed, inputs } = inputsOf("doors.transcript");
  await visit(page, `${exported("doors")}?seed=${seed}`);
  assert.equal(await heard(page), "What is your name?");
  assert.match(await type(page, ...inputs), /The game is over/);
  const picture = page.locator("pre").first();
  assert.match(await picture.innerText(), /^\+-+\+\n\| {4}\./);
  assert.ok(await picture.evaluate((element) => element.scrollWidth <= element.clientWidth));
  await assertAccessible(page);
});

test("Frodo takes keys and taps, and keeps the clock", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await page.clock.setFixedTime(0);
  await visit(page, `${exported("frodo")}?seed=0`);
  await assertAccessible(page);
  // Neither the reading of the instructions nor a key that means nothing starts the clock.
  await page.keyboard.press("Shift");
  await page.clock.setFixedTime(100_000);
  await page.keyboard.press("ArrowRight");
  assert.match(await heard(page), /^Row 1, column 2\. .* 80 seconds left/);
  await page.clock.setFixedTime(130_000);
  await page.getByRole("button", { name: "south 2" }).tap();
  assert.match(await heard(page), /^Row 2, column 2\. .* 50 seconds left/);
  assert.equal(await page.locator(".player").innerText(), "F");
  await page.clock.setFixedTime(181_000);
  await page.keyboard.press("5");
  assert.match(await heard(page), /The time is up/);
  assert.match(await click(page, "Play again"), /80 seconds left/);
});

test("a time limit runs out by the browser's own clock", async (t) => {
  const world = `world = { title = "Fuse", start = "cellar", time_limit = 1, on_timeout = 'lose "Bang."' }
    rooms.cellar = {}
    keys.w = "wait"`;
  const page = await newPage(t, browser);
  await visit(page, exported("fuse", world));
  await page.keyboard.press("w");
  await page.waitForTimeout(1100);
  await page.keyboard.press("w");
  assert.match(await heard(page), /Bang\./);
});

test("Frodo is won by keys", async (t) => {
  const page = await newPage(t, browser);
  const { seed, inputs } = inputsOf("frodo.transcript");
  await page.clock.setFixedTime(0);
  await visit(page, `${exported("frodo")}?seed=${seed}`);
  for (const key of inputs) await page.keyboard.press(key);
  assert.match(await heard(page), /You have won/);
});

test("Crates is played on the keypad alone, with undo", async (t) => {
  const page = await newPage(t, browser, { ...PHONE, colorScheme: "dark" });
  await visit(page, exported("crates"));
  const start = await page.locator("#board").innerText();
  await page.getByRole("button", { name: "east d" }).tap();
  assert.notEqual(await page.locator("#board").innerText(), start);
  await page.getByRole("button", { name: "undo u" }).tap();
  assert.equal(await page.locator("#board").innerText(), start);
  await assertAccessible(page);
  for (const key of inputsOf("crates.transcript").inputs) {
    await page.locator("#keypad button", { has: page.getByText(key, { exact: true }) }).tap();
  }
  assert.match(await heard(page), /You have won/);
});

test("a board and its keypad fit a small phone, with keys large enough for a thumb", async (t) => {
  const viewport = { width: 320, height: 568 };
  const page = await newPage(t, browser, { ...PHONE, viewport });
  await visit(page, exported("frodo"));
  const keys = await page.locator("#keypad button").all();
  assert.equal(keys.length, 10);
  for (const each of [page.locator(".board"), ...keys]) {
    const box = await each.boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= viewport.width && box.y + box.height <= viewport.height);
    assert.ok(box.width >= 44 && box.height >= 44);
  }
});

test("a game of keys takes typed opening answers, and clicked answers to its questions", async (t) => {
  const world = `world = { title = "Toll", start = "road" }
    vars.name = { ask = "Who goes there?" }
    rooms.road = {}
    keys.w = "wait"
    rules = [{ on = "wait", do = "ask pay" }]
    questions.pay = { say = "Will you pay?", choices = [{ words = ["yes"], do = 'win "Pass, {name}."' }] }`;
  const page = await newPage(t, browser);
  await visit(page, exported("toll", world));
  await page.keyboard.type("Wren\nw");
  assert.match(await click(page, "yes"), /^Pass, Wren\./);
});

test("Restart asks first, while there is a game to lose", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, exported("cloak"));
  await type(page, "w");
  assert.match(await click(page, "Restart", "Cancel"), /^Cloakroom/);
  assert.match(await click(page, "Restart", "Start again"), /November rain/);
  assert.equal(await page.locator(".entry").count(), 1);
});

test("a fault in the world is reported, and play goes on", async (t) => {
  const world = `world = { title = "Loop", start = "hall" }
    rooms = { hall.exits.north = "loop", loop.on_enter = "move player to loop" }`;
  const page = await newPage(t, browser);
  await visit(page, exported("loop", world));
  assert.match(await type(page, "n"), /loop\.toml:2/);
  assert.equal(await type(page, "look"), "Hall");
});
