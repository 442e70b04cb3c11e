// Play with no mouse, and with no screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, click, exported, heard, launch, newPage, PHONE, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");

/**
 * Presses Tab until the button with this name has the focus, and then Enter.
 * @param {import("./harness.js").Page} page
 * @param {string[]} names
 */
async function tabTo(page, ...names) {
  for (const name of names) {
    const isThere = () => page.evaluate((wanted) => document.activeElement?.textContent === wanted, name);
    for (let presses = 0; !(await isThere()); presses++) {
      assert.ok(presses < 60, `Tab never reaches ${name}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
}

test("typing has history and completion", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  for (const start of ["exam", "vel"]) {
    await page.keyboard.type(start);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  assert.equal(await heard(page), "So black that it drinks the light from around it.");
  await page.keyboard.type("inven");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator("#line").inputValue(), "examine velvet ");
  await page.keyboard.press("ArrowDown");
  await page.locator("#completions").getByText("inventory").click();
  assert.match(await click(page, "Enter"), /velvet cloak/);
});

test("buttons and menus work by keyboard, and the focus is never lost", async (t) => {
  const page = await newPage(t, browser);
  const focused = () => page.evaluate(() => document.activeElement?.id || document.activeElement?.textContent);
  await visit(page, cloak);
  await tabTo(page, "west");
  assert.equal(await focused(), "line");
  await tabTo(page, "brass hook");
  await page.keyboard.press("Escape");
  assert.equal(await focused(), "brass hook");
  await tabTo(page, "velvet cloak (worn)", "examine");
  assert.equal(await focused(), "velvet cloak (worn)");
  await tabTo(page, "velvet cloak (worn)", "put on …", "brass hook");
  assert.match(await heard(page), /score has gone up/);
  await tabTo(page, "Undo");
  assert.match(await page.locator("#status").innerText(), /Score 0 of 2/);
  await tabTo(page, "Options");
  const [download] = await Promise.all([page.waitForEvent("download"), tabTo(page, "Download a save")]);
  assert.equal(download.suggestedFilename(), "cloak-of-darkness.json");
});

test("a screen reader is given each reply once, and nothing else", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, cloak);
  const said = await page.evaluateHandle(() => {
    /** @type {(string | null)[]} */
    const texts = [];
    for (const region of document.querySelectorAll("[aria-live], [role=alert], [role=log], [role=status], output")) {
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) texts.push(...[...addedNodes].map((node) => node.textContent));
      }).observe(region, { childList: true, subtree: true });
    }
    return texts;
  });
  await type(page, "wait", "wait");
  await click(page, "Options", "Close", "velvet cloak (worn)", "examine");
  const cloakText = "So black that it drinks the light from around it.";
  assert.deepEqual(await said.jsonValue(), ["Time passes.", "Time passes.", cloakText]);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  for (const [size, device] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(`axe-core finds nothing on a ${size} in the ${colorScheme} theme`, async (t) => {
      const page = await newPage(t, browser, { ...device, colorScheme });
      await visit(page, exported("thursday"));
      await type(page, "s", "e", "s", "talk to sallow");
      await assertAccessible(page);
      await click(page, "words…");
      await assertAccessible(page);
      await visit(page, exported("frodo"));
      await assertAccessible(page);
    });
  }
}

test("the largest text on a phone needs no sideways scrolling", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("thursday"));
  await click(page, "Options");
  await page.getByLabel("Text size").fill("180");
  await click(page, "Close");
  for (const part of ["html", "#story", "#lists"]) {
    assert.equal(await page.locator(part).evaluate((element) => element.scrollWidth - element.clientWidth), 0, part);
  }
});
