// What the browser tests share: exporting a world, and opening its page from disk in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const TOP = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** A folder that lasts as long as the process. */
export const scratch = mkdtempSync(join(tmpdir(), "advent-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs the native program: `$ADVENT`, or else the debug build.
 * @param {string[]} words
 */
export function advent(words, input = "") {
  return execFileSync(process.env.ADVENT ?? join(TOP, "target/debug/advent"), words, {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/**
 * Exports a bundled world, or one with this text, and gives the page's address.
 * @param {string} name
 * @param {string} [text]
 */
export function exported(name, text) {
  const [world, page] = [text ? join(scratch, `${name}.toml`) : name, join(scratch, `${name}.html`)];
  if (text) writeFileSync(world, text);
  advent(["export", world, "-o", page]);
  return pathToFileURL(page).href;
}

/** Starts `$CHROMIUM`, or else the one on the path. */
export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * A page in a profile of its own. The test fails if it makes a request, logs an error or breaks its policy.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function newPage(test, browser, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => {
    if (!request.isNavigationRequest() || !request.url().startsWith("file:")) faults.push(request.url());
  });
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * @param {Page} page
 * @param {string} address
 */
export async function visit(page, address) {
  await page.goto(address);
  await page.locator("#announcer div").waitFor({ state: "attached" });
}

/**
 * What a screen reader was last given to say.
 * @param {Page} page
 */
export async function heard(page) {
  return (await page.locator("#announcer p").allTextContents()).join("\n");
}

/**
 * Types each line, and gives the reply to the last.
 * @param {Page} page
 * @param {string[]} lines
 */
export async function type(page, ...lines) {
  for (const line of lines) {
    await page.locator("#line").fill(line);
    await page.keyboard.press("Enter");
  }
  return heard(page);
}

/** Longer than the page's limit for a double tap, in milliseconds. */
const DOUBLE_TAP = 470;
/** @type {WeakMap<Page, { x: number, y: number, time: number }>} */
const lastClicks = new WeakMap();

/**
 * Clicks as a person would, who does not click twice in one place at once unless they mean a double click.
 * @param {import("playwright-core").Locator} target
 */
async function clickCalmly(target) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const last = lastClicks.get(target.page());
  if (last && Math.hypot(x - last.x, y - last.y) < 32)
    await setTimeout(Math.max(0, last.time + DOUBLE_TAP - Date.now()));
  await target.click();
  lastClicks.set(target.page(), { x, y, time: Date.now() });
}

/**
 * In a small window, opens the tab that has the button with this name.
 * @param {Page} page
 * @param {string} name
 */
async function openTabFor(page, name) {
  const tab = await page.evaluate((wanted) => {
    const found = [...document.querySelectorAll("button")].filter((button) => button.textContent === wanted);
    if (found.some((button) => button.checkVisibility())) return undefined;
    const section = found.map((button) => button.closest("[data-tabs]")).find(Boolean);
    return section?.getAttribute("data-tabs")?.split(" ")[0];
  }, name);
  if (tab) await clickCalmly(page.locator(`#tabs [value=${tab}]`));
}

/**
 * Clicks each button by its name, in the open dialog if there is one, and gives the last reply.
 * @param {Page} page
 * @param {string[]} names
 */
export async function click(page, ...names) {
  for (const name of names) {
    await openTabFor(page, name);
    const dialog = page.locator("dialog[open]");
    await clickCalmly(((await dialog.count()) ? dialog : page).getByRole("button", { name, exact: true }));
  }
  return heard(page);
}

/** @param {Page} page */
export async function assertAccessible(page) {
  // axe-core cannot judge contrast over the gradients that shade the story's edges.
  await page.locator("#story").evaluate((story) => (story.style.background = "none"));
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
