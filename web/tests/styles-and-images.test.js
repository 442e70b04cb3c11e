// Styles and images in the story, as it is played and after a reload.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PHONE, assertAccessible, exported, launch, newPage, scratch, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A black image of 800 by 400, in base64. */
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAyAAAAGQAQAAAAB+XjmZAAAAPklEQVR42u3BMQEAAADCoPVPbQ0PoAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD4NndAAAYtfwy0AAAAASUVORK5CYII=";
writeFileSync(join(scratch, "cove.png"), PNG, "base64");

const SIGN = `  A   B\n\n${"-- ".repeat(20)}|`;
const STYLED = `world = { title = "Styled", start = "hall" }
  rooms.hall = {}
  rules = [
    { on = "jump", say = "A {in bold}<b>fine {in italics}old\\n\\nship{end}{end}." },
    { on = "wave", say = """{in fixed width}${SIGN}{end}""" },
  ]`;

const COVE = `world = { title = "Cove", start = "beach" }
  rooms.beach = { picture = "cove", description = "Sand." }
  pictures.cove = { file = "cove.png", alt = 'A "cove" <at> dusk.' }
  pictures."baía" = { file = "cove.png", alt = "A bay." }
  rules = [{ on = "jump", do = "show baía" }]`;

test("styles are elements, and fixed width keeps its lines on a phone, after a reload too", async (t) => {
  const page = await newPage(t, browser, PHONE);
  const address = exported("styled", STYLED);
  await visit(page, address);
  assert.equal(await type(page, "jump"), "A <b>fine old\n\nship.");
  await type(page, "wave");
  for (const when of ["in play", "after a reload"]) {
    assert.deepEqual(await page.locator(".entry strong").allTextContents(), ["<b>fine ", "old", "ship"], when);
    assert.deepEqual(await page.locator(".entry p:has(em)").allTextContents(), ["A <b>fine old", "ship."], when);
    assert.equal(await page.locator(".fixed").innerText(), SIGN, when);
    const box = await page.locator(".has-fixed").boundingBox();
    assert.ok(box && box.x + box.width <= PHONE.viewport.width, when);
    await visit(page, address);
  }
  await assertAccessible(page);
});

test("a story that was stored without styles still opens", async (t) => {
  const page = await newPage(t, browser);
  const address = exported("styled", STYLED);
  await visit(page, address);
  await type(page, "jump");
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.endsWith(" story")) ?? "";
    const pieces = [
      { kind: "text", text: "One.\n\n*** Two ***" },
      { kind: "picture", text: "><>" },
    ];
    localStorage.setItem(key, JSON.stringify([{ echo: "> jump", pieces }]));
  });
  await visit(page, address);
  const shown = page.locator(".entry").first().locator("p, pre");
  assert.deepEqual(await shown.allTextContents(), ["> jump", "One.", "Two", "><>"]);
});

test("an image is embedded once, is shown with its words, and is stored only by its id", async (t) => {
  const page = await newPage(t, browser, PHONE);
  const address = exported("cove", COVE);
  assert.equal(readFileSync(new URL(address), "utf8").split(PNG).length, 2);
  await visit(page, address);
  assert.equal(await type(page, "look", "look", "jump"), "A bay.");
  for (const when of ["in play", "after a reload"]) {
    for (const name of ['A "cove" <at> dusk.', "A bay."]) {
      const image = page.getByRole("img", { name }).first();
      await image.evaluate((element) => /** @type {HTMLImageElement} */ (element).decode());
      const box = await image.boundingBox();
      assert.ok(box && box.width <= PHONE.viewport.width && Math.abs(box.width - 2 * box.height) < 1, when);
    }
    await page.waitForFunction(() => {
      const story = document.querySelector("#story")?.getBoundingClientRect();
      const last = document.querySelector(".entry:last-child")?.getBoundingClientRect();
      return story && last && last.bottom <= story.bottom;
    });
    await visit(page, address);
  }
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(PNG.slice(0, 20)));
  await assertAccessible(page);

  await visit(page, exported("cove", COVE.replaceAll("baía", "bay")));
  assert.ok((await page.locator(".entry p").allTextContents()).includes("A bay."));
});
