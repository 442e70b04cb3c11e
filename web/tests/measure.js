// Prints the size of each bundled world's page, and the median time from opening it to its first prompt.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { exported, launch, TOP, visit } from "./harness.js";

const RUNS = 7;
const browser = await launch();

/**
 * Each run has a new profile, so nothing is cached.
 * @param {string} address
 * @param {number} pause How long the new window has to finish opening, in milliseconds.
 */
async function medianStart(address, pause) {
  const times = [];
  while (times.length < RUNS) {
    const page = await browser.newPage();
    await setTimeout(pause);
    await visit(page, address);
    times.push(await page.evaluate(() => performance.getEntriesByName("ready")[0].startTime));
    await page.close();
  }
  return Math.round(times.toSorted((a, b) => a - b)[RUNS >> 1]);
}

for (const file of readdirSync(join(TOP, "worlds")).filter((name) => name.endsWith(".toml"))) {
  const world = file.replace(".toml", "");
  const address = exported(world);
  const size = Math.round(statSync(new URL(address)).size / 1000);
  const [idle, busy] = [await medianStart(address, 1000), await medianStart(address, 0)];
  console.log(`${world}: ${size} kB, ${idle} ms in an open window, ${busy} ms in one that is still opening`);
}
await browser.close();
