// What outlives the page: the autosave, named saves, save files and the player's settings.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { advent, assertAccessible, click, exported, heard, launch, newPage, scratch, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");

test("a reload brings back the game, its story, its named saves and the settings", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "save early", "w", "hang cloak on hook");
  await click(page, "Options");
  await page.getByLabel("Theme").selectOption("dark");
  await page.getByLabel("Text size").fill("150");
  await assertAccessible(page);
  await visit(page, cloak);
  assert.match(await heard(page), /^Cloakroom/);
  assert.match(await page.locator("#status").innerText(), /Score 1 of 2/);
  assert.equal(await page.locator(".echo").last().innerText(), "> hang cloak on hook");
  const look = await page
    .locator("html")
    .evaluate((root) => [getComputedStyle(root).fontSize, getComputedStyle(root).colorScheme]);
  assert.deepEqual(look, ["24px", "dark"]);
  assert.match(await type(page, "restore early"), /Opera House Foyer/);
});

test("a reload in a board game brings back the board and the time left", async (t) => {
  const page = await newPage(t, browser);
  const frodo = `${exported("frodo")}?seed=0`;
  await page.clock.setFixedTime(0);
  await visit(page, frodo);
  await page.keyboard.press("5");
  await page.clock.setFixedTime(20_000);
  await page.keyboard.press("6");
  const board = await page.locator("#board, #caption").allInnerTexts();
  assert.match(board[1], /60 seconds left/);
  await visit(page, frodo);
  assert.deepEqual(await page.locator("#board, #caption").allInnerTexts(), board);
});

test("a reload among the opening questions keeps the answers, and asks the next once", async (t) => {
  const page = await newPage(t, browser);
  const doors = exported("doors");
  await visit(page, doors);
  await type(page, "Sam");
  await visit(page, doors);
  assert.equal(await page.locator("#entries").getByText("scariest monster").count(), 1);
  assert.match(await type(page, "grue"), /^Welcome, Sam/);
});

test("a save is carried to the terminal, and another back", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "w", "hang cloak on hook");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Options", "Download a save")]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  const played = advent(["cloak", "--save-dir", scratch], "restore cloak of darkness\ne\ns\nsave bar\n");
  assert.match(played, /A shabby bar/);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open a save")]);
  await chooser.setFiles(join(scratch, "bar.json"));
  await page.locator("#entries").getByText("A shabby bar").waitFor();
  assert.match(await type(page, "read message"), /You scored 2 of 2/);
});

test("another game's save is refused", async (t) => {
  const page = await newPage(t, browser);
  advent(["bakery", "--save-dir", scratch], "save loaf\n");
  await visit(page, cloak);
  await page.locator("#file").setInputFiles(join(scratch, "loaf.json"));
  await page.getByRole("alert").getByText("was not restored").waitFor();
  assert.match(await type(page, "look"), /^Opera House Foyer/);
});

test("a file that is no save changes nothing, and a damaged autosave starts afresh", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "w");
  writeFileSync(join(scratch, "wrong.json"), "{]");
  await page.locator("#file").setInputFiles(join(scratch, "wrong.json"));
  await page.getByRole("alert").getByText("was not restored").waitFor();
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /line|column|expected|key must/);
  assert.match(await type(page, "look"), /^Cloakroom/);
  assert.equal(await page.locator("#notice").innerText(), "");
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, "7")));
  await visit(page, cloak);
  assert.match(await page.getByRole("alert").innerText(), /could not be resumed/);
  assert.match(await heard(page), /November rain/);
});

const BROKEN_STORAGE = {
  blocked: `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })`,
  full: `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }`,
};

for (const [state, script] of Object.entries(BROKEN_STORAGE)) {
  test(`play goes on when storage is ${state}, and the page says so`, async (t) => {
    const page = await newPage(t, browser);
    await page.addInitScript(script);
    await visit(page, cloak);
    assert.match(await page.getByRole("alert").innerText(), /storage is blocked or full/);
    assert.match(await type(page, "w", "save"), /^This browser’s storage is blocked or full, so “game” lasts only/);
    assert.match(await type(page, "e", "restore"), /Cloakroom/);
  });
}

test("storage that fills up in mid-game is told of once, and is used again when it has room", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await type(page, "w", "hang cloak on hook");
  assert.match(await page.getByRole("alert").innerText(), /storage is blocked or full/);
  await assertAccessible(page);
  await click(page, "Dismiss");
  await type(page, "e");
  assert.equal(await page.locator("#notice").innerText(), "");
  await page.evaluate(() => localStorage.clear());
  await type(page, "s");
  await visit(page, cloak);
  assert.match(await heard(page), /A shabby bar/);
});

test("two games never share a save, even with one title", async (t) => {
  const world = `world = { title = "Twin", start = "hall" }\nrooms = { hall.exits.north = "yard", yard = {} }`;
  const [one, other] = [exported("one", world), exported("other", world)];
  const page = await newPage(t, browser);
  await visit(page, one);
  await type(page, "n", "save");
  await visit(page, other);
  assert.equal(await heard(page), "Hall");
  assert.equal(await type(page, "saves"), "There are no saves.");
  await visit(page, one);
  assert.equal(await heard(page), "Yard");
});
