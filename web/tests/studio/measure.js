// Prints the studio's size, and how quickly it follows an edit: for Thursday, and for a world ten times that size.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { launch, TOP } from "../harness.js";
import { openFiles, player, select, STUDIO, visitStudio } from "./studio.js";

/** @typedef {import("playwright-core").Page} Page */

const RUNS = 7;

/** @param {string} name */
const read = (name) => readFileSync(join(TOP, "worlds", name), "utf8");
/** @param {number[]} times */
const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

const parts = readdirSync(join(TOP, "worlds/thursday")).map((name) => `thursday/${name}`);
const thursday = Object.fromEntries(["thursday.toml", ...parts].map((name) => [name, read(name)]));
const bytes = Object.values(thursday).join("").length;
const walkthrough = read("thursday.transcript").match(/(?<=^> ).*/gm) ?? [];

/** Rooms, things and rules that come to nine times the size of Thursday. They go in the file that is typed in. */
function filler() {
  let text = "";
  for (let n = 0; text.length < 9 * bytes; n++) {
    text += `\n[rooms.annex${n}]\ndescription = "Shelves${" and more shelves".repeat(20)}{if has(crate${n})}, one bare{end}."\n`;
    text += `exits = { east = "annex${Math.max(0, n - 1)}", west = "annex${n + 1}" }\n`;
    text += `[items.crate${n}]\nin = "annex${n}"\ndescription = "${"It is nailed shut. ".repeat(10)}"\n`;
    text += `[[rules]]\non = "push crate${n}"\nwhen = "here == annex${n}"\ndo = 'say "It scrapes."; move crate${n} to annex0'\n`;
    if (text.length >= 9 * bytes) text += `[rooms.annex${n + 1}]\nexits.east = "annex${n}"\n`;
  }
  return text;
}

/**
 * The milliseconds from a key to the first frame in which an element of the studio or its player holds, or lacks, a text.
 * @param {Page} page
 * @param {string} key
 * @param {{ selector: string, text: string, isWanted: boolean }} sign
 */
async function timeUntil(page, key, sign) {
  const timer = await page.evaluateHandle(({ selector, text, isWanted }) => {
    const time = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`${selector} did not change as to "${text}"`)), 30_000);
      const watch = (/** @type {number} */ start) => {
        const element = document.querySelector(selector) ?? window[0].document.querySelector(selector);
        if (element?.textContent?.includes(text) === isWanted) resolve(performance.now() - start);
        else requestAnimationFrame(() => watch(start));
      };
      addEventListener("keydown", ({ timeStamp }) => watch(timeStamp), { once: true, capture: true });
    });
    return { time };
  }, sign);
  await page.keyboard.press(key);
  const time = await timer.evaluate((watched) => watched.time);
  await page.waitForTimeout(2000);
  return time;
}

/**
 * The median time for a letter that is typed at the cursor to show its effect.
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
async function timeEffect(page, selector, text) {
  const times = [];
  while (times.length < RUNS) {
    times.push(await timeUntil(page, "q", { selector, text, isWanted: true }));
    await timeUntil(page, "Backspace", { selector, text, isWanted: false });
  }
  return median(times);
}

/**
 * The longest time from a key to the next frame, while typing with pauses in which the checks and replays start.
 * @param {Page} page
 */
async function slowestKey(page) {
  const times = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const all = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => all.push(performance.now() - timeStamp)),
    );
    return all;
  });
  for (let burst = 0; burst < 10; burst++) {
    await page.keyboard.type("and so on ", { delay: 80 });
    await page.waitForTimeout(300 + 100 * burst);
  }
  return Math.round(Math.max(...(await times.jsonValue())));
}

const browser = await launch();
console.log(`studio.html: ${Math.round(statSync(new URL(STUDIO)).size / 1000)} kB`);
const larger = { ...thursday, "thursday.toml": thursday["thursday.toml"] + filler() };
for (const [name, files] of Object.entries({ Thursday: thursday, "Ten times that": larger })) {
  const page = await visitStudio(await browser.newPage({ viewport: { width: 1366, height: 650 } }));
  await openFiles(page, files, "Thursday");
  for (const command of walkthrough) {
    await player(page).locator("#line").fill(command);
    await page.keyboard.press("Enter");
  }
  await player(page).locator(".fanfare").waitFor();
  await select(page, 'start = "');
  await page.keyboard.press("ArrowRight");
  const errors = await timeEffect(page, "#problems", "there is no room");
  await select(page, "Days come");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("q");
  const replay = await timeEffect(page, ".entry", "qq");
  const slowest = await slowestKey(page);
  console.log(
    `${name}: errors in ${errors} ms, ${walkthrough.length} commands replayed in ${replay} ms, slowest key ${slowest} ms`,
  );
  await page.close();
}
await browser.close();
