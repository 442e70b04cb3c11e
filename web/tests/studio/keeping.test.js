// No work is lost in silence: not to a reload, a second tab, a broken storage or a crash.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../harness.js";
import { download, expectNotice, openStudio, play, player, press, replace, visitStudio } from "./studio.js";

const browser = await launch();
after(() => browser.close());

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const saved = (page) =>
  page
    .locator("#kept")
    .getByText(/^Saved in this browser only/)
    .waitFor();
/** @type {(page: Page, text: string) => Promise<void>} */
const expectStory = (page, text) => player(page).locator("#entries").getByText(text).first().waitFor();

test("work outlives a reload, and its earlier version opens beside it", async (t) => {
  const page = await openStudio(t, browser);
  await replace(page, "starting to rain", "snowing");
  await saved(page);
  await visitStudio(page);
  await expectStory(page, "It is snowing");
  await press(page, "Earlier versions");
  await page.locator("dialog li button").click();
  await expectStory(page, "starting to rain");
  await press(page, "Projects");
  await page.locator("dialog li").nth(1).getByRole("button").first().click();
  await expectStory(page, "It is snowing");
});

test("two tabs that change one project both keep their work, and are told", async (t) => {
  // Headless windows all have the focus, so neither tab is told to catch up with the other.
  const first = await openStudio(t, browser, {
    initScript: `addEventListener("focus", (event) => event.target === window && event.stopImmediatePropagation(), true)`,
  });
  await replace(first, "starting to rain", "raining");
  await saved(first);
  const second = await visitStudio(await first.context().newPage());
  await replace(second, "raining", "snowing");
  await saved(second);
  await replace(first, "raining", "hailing");
  await expectNotice(first, "saved as a copy");
  await saved(first);
  for (const [page, weather] of /** @type {const} */ ([
    [first, "hailing"],
    [second, "snowing"],
  ])) {
    await page.reload();
    await expectStory(page, weather);
  }
});

const BROKEN_STORAGE = {
  blocked: `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }`,
  full: `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }`,
};

for (const [state, initScript] of Object.entries(BROKEN_STORAGE)) {
  test(`when storage is ${state} the studio says so, holds on to the work, and guards the way out`, async (t) => {
    const page = await openStudio(t, browser, { initScript });
    await replace(page, "starting to rain", "snowing");
    await expectNotice(page, "NOT saved");
    await press(page, "Projects", "Cloak of Darkness");
    await expectStory(page, "November rain");
    await press(page, "Projects", "My First World");
    assert.match(await page.locator("#kept").innerText(), /NOT saved/);
    assert.match((await download(page, "Download now")).bytes.toString(), /It is snowing/);
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });
}

test("a crash of the workers is told of, and loses neither the text nor the game", async (t) => {
  const page = await openStudio(t, browser);
  await play(page, "east");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      TextEncoder.prototype.encode = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await replace(page, "smells of earth", "smells of tar");
  await expectNotice(page, "engine stopped");
  await player(page).locator(".entry:last-child").getByText("smells of tar").waitFor();
  await replace(page, '"kitchen"', '"kitchn"');
  await page.locator("#problems li").first().waitFor();
});

test("work that has gone long without a download gets a reminder", async (t) => {
  const page = await openStudio(t, browser);
  await replace(page, "starting to rain", "snowing");
  await page.locator("#kept").getByText("not yet downloaded").waitFor();
  assert.equal(await page.locator("#notices").innerText(), "");
  await page.clock.setSystemTime(Date.now() + 30 * 60_000);
  await page.keyboard.type(" hard");
  await download(page, "Download now");
  await page.locator("#kept").getByText("Saved in this browser only.", { exact: true }).waitFor();
});
