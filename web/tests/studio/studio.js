// What the studio's tests share: opening it, writing in it and playing in it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratch, TOP } from "../harness.js";

/** @typedef {import("playwright-core").Page} Page */

export const STUDIO = pathToFileURL(join(TOP, "studio.html")).href;

export const SHED = `[world]
title = "The Shed"
start = "garden"

[rooms.garden]
description = "Weeds. The shed is north."
exits.north = "shed"

[rooms.shed]
description = "Dust{if has(key)} and a cupboard{end}."
exits.south = "garden"

[items.key]
in = "garden"

[[rules]]
on = "eat key"
do = 'remove key; say "Gulp."'

[[rules]]
on = "jump"
when = "here == shed and has(key)"
do = 'win "Free."'
`;

/**
 * The studio in a Chromebook's window and a profile of its own. The test fails if it makes a request or logs an error.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {{ address?: string, initScript?: string, colorScheme?: "light" | "dark" }} options
 */
export async function openStudio(test, browser, { address = STUDIO, initScript, colorScheme } = {}) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1366, height: 650 }, colorScheme });
  if (initScript) await context.addInitScript(initScript);
  /** @type {string[]} */
  const faults = [];
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return visitStudio(await context.newPage(), address);
}

/** @param {Page} page */
export async function visitStudio(page, address = STUDIO) {
  await page.goto(address);
  await player(page).locator(".entry").first().waitFor();
  return page;
}

/** @param {Page} page */
export const player = (page) => page.frameLocator("#player");

/**
 * @param {Page} page
 * @param {string[]} names
 */
export async function press(page, ...names) {
  // It is looked up afresh on each try, since a dialog may be about to open or close.
  const scope = page.locator("dialog[open], body:not(:has(dialog[open]))");
  for (const name of names) {
    await scope.getByRole("button", { name, exact: true }).or(scope.getByRole("tab", { name })).click();
  }
}

/**
 * Opens files as a new project, and waits until its game shows this text.
 * @param {Page} page
 * @param {Record<string, string | Buffer>} files
 * @param {string} opening
 */
export async function openFiles(page, files, opening) {
  const given = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
  await page.locator("#open-files").setInputFiles(given);
  await player(page).locator("#entries").getByText(opening).first().waitFor();
}

/**
 * Selects the first `text` in the file that is open, as "Find" does.
 * @param {Page} page
 * @param {string} text
 */
export async function select(page, text) {
  await page.locator(".cm-content").press("Control+Home");
  await press(page, "Find");
  await page.locator(".cm-search [name=search]").fill("");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

/**
 * @param {Page} page
 * @param {string} old
 * @param {string} text
 */
export async function replace(page, old, text) {
  await select(page, old);
  await page.keyboard.insertText(text);
}

/**
 * Types commands in the game, each once the last has been answered.
 * @param {Page} page
 * @param {string[]} commands
 */
export async function play(page, ...commands) {
  const entries = player(page).locator(".entry");
  for (const command of commands) {
    const before = await entries.count();
    await player(page).locator("#line").fill(command);
    await page.keyboard.press("Enter");
    await entries.nth(before).waitFor();
  }
  return entries.last().innerText();
}

/**
 * Waits until the cursor's line holds this text.
 * @param {Page} page
 * @param {string} text
 */
export const expectLine = (page, text) => page.locator(".cm-activeLine", { hasText: text }).waitFor();

/**
 * @param {Page} page
 * @param {string | RegExp} text
 */
export const expectNotice = (page, text) => page.locator("#notices").getByText(text).waitFor();

/**
 * Presses buttons, and keeps the file that they download.
 * @param {Page} page
 * @param {string[]} names
 */
export async function download(page, ...names) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, ...names)]);
  const path = join(scratch, file.suggestedFilename());
  const bytes = readFileSync(await file.path());
  writeFileSync(path, bytes);
  return { name: file.suggestedFilename(), path, bytes };
}
