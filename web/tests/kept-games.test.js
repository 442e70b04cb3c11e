// No game is lost: not to a restart, another tab, a new address or a full storage.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { assertAccessible, click, exported, heard, launch, newPage, TOP, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");

/** @param {number} turns */
const waits = (turns) => Array(turns).fill("z").join(". ");
/** @param {import("playwright-core").Page} page */
const turnOf = async (page) => Number((await page.locator("#status").innerText()).match(/Turn (\d+)/)?.[1]);
/** @param {import("playwright-core").Page} page */
const noticeOf = (page) => page.getByRole("alert").innerText();

/** @type {Record<string, (page: import("playwright-core").Page) => Promise<unknown>>} */
const REPLACEMENTS = {
  "a typed restart": (page) => type(page, "restart"),
  "the Restart button": (page) => click(page, "Restart", "Start again"),
  "a typed restore": (page) => type(page, "restore"),
  "playing again after quit": async (page) => (await type(page, "quit")) && click(page, "Play again"),
  "opening a file": async (page) => {
    await page.locator("#file").setInputFiles(join(TOP, "tests/fixtures/release/saves/cloak.after-7.json"));
    await page.getByRole("alert").getByText("is kept").waitFor();
  },
};

for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  test(`${name} keeps the game, past a reload, and says how to get it back`, async (t) => {
    const page = await newPage(t, browser);
    await visit(page, cloak);
    await type(page, "save", waits(12));
    await replace(page);
    assert.match(await noticeOf(page), /kept, at turn 12.\sTo go back to it, type "restore autosave-earlier"/);
    await visit(page, cloak);
    assert.notEqual(await turnOf(page), 12);
    await type(page, "restore autosave-earlier");
    assert.equal(await turnOf(page), 12);
  });
}

test("a game of keys comes back by clicks", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, exported("crates"));
  await page.keyboard.type("dd");
  await click(page, "Restart", "Start again");
  assert.match(await noticeOf(page), /under Options, Saved games/);
  await assertAccessible(page);
  await click(page, "Restore it");
  assert.match(await page.locator("#caption").innerText(), /Moves: 2/);
  await click(page, "Restart", "Start again", "Options", "Saved games", "autosave-earlier, turn 2");
  assert.match(await page.locator("#caption").innerText(), /Moves: 2/);
});

test("two tabs lose nothing of each other", async (t) => {
  const older = await newPage(t, browser);
  await visit(older, cloak);
  await type(older, waits(15));
  const newer = await older.context().newPage();
  await visit(newer, cloak);
  await type(newer, waits(30));
  await older.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"turns": 45')));
  await type(older, "xyzzyq");
  assert.equal(await noticeOf(older), "");
  await type(older, "w");
  assert.match(await noticeOf(older), /Another window has played this game to turn 45/);
  await visit(older, cloak);
  assert.equal(await turnOf(older), 45);
  assert.match(await type(older, "restore autosave-earlier"), /Cloakroom/);
});

test("the saves of the same game under another address are offered, until the offer is answered", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, "w", "save early", waits(5));
  const [moved, movedAgain] = ["moved", "moved-again"].map((name) => cloak.replace("cloak.html", `${name}.html`));
  for (const address of [moved, movedAgain]) copyFileSync(fileURLToPath(cloak), fileURLToPath(address));
  await visit(page, movedAgain);
  await click(page, "Dismiss");
  await visit(page, movedAgain);
  assert.equal(await noticeOf(page), "");
  await visit(page, moved);
  assert.match(await noticeOf(page), /saves of this game from another address, up to turn 6/);
  await click(page, "Go on from turn 6");
  assert.equal(await type(page, "saves"), "Saves: early.");
  await visit(page, moved);
  assert.deepEqual([await turnOf(page), await noticeOf(page)], [6, ""]);
});

test("the autosave is not written over while the earlier game cannot be kept", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  await type(page, waits(12));
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (this.getItem(key) === null) throw new DOMException("", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  });
  await type(page, "restart", "z");
  assert.match(await noticeOf(page), /storage is blocked or full/);
  await visit(page, cloak);
  assert.equal(await turnOf(page), 12);
});

test("what the first release left in the storage opens whole", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  const stored = JSON.parse(readFileSync(join(TOP, "tests/fixtures/release/browser_storage.json"), "utf8"));
  await page.evaluate((entries) => {
    localStorage.clear();
    for (const [key, text] of entries) localStorage.setItem(key.replace("PATH", location.pathname), String(text));
  }, Object.entries(stored));
  await visit(page, cloak);
  assert.match(await heard(page), /^Opera House Foyer/);
  assert.deepEqual([await turnOf(page), await page.locator(".echo").last().innerText()], [3, "> e"]);
  assert.equal(await type(page, "saves"), "Saves: early and my-autosave.");
  await type(page, "restore my autosave");
  assert.match(await page.locator("#status").innerText(), /Cloakroom.*Score 1 of 2/s);
});
