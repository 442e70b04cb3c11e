// The studio in each engine, from disk: a game is written, broken, mended, played, solved, exported and opened again.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch } from "../harness.js";
import { STUDIO } from "../studio/studio.js";
import { startBrowser } from "./driver.js";
import { chosenEngines } from "./engines.js";

/** @typedef {import("./driver.js").Driver} Driver */

const WORLD = [
  'world = { title = "Cave", start = "mouth" } ',
  'rooms.mouth.exits.north = "grotot" ',
  `rooms.grotto.on_enter = 'win "Treasure at last."' `,
].join("\n");

/**
 * @param {Driver} browser
 * @param {string} text
 */
function expectStory(browser, text) {
  return browser.waitFor(
    (wanted) =>
      document.querySelector("iframe")?.contentDocument?.getElementById("entries")?.innerText.includes(wanted),
    text,
  );
}

for (const engine of chosenEngines()) {
  test(`a game is made in the studio in ${engine.name}`, async (t) => {
    const browser = await startBrowser(t, engine);
    await browser.open(STUDIO);
    await expectStory(browser, "locked out");

    await browser.click(".cm-line");
    await browser.press("Control+a");
    await browser.type(WORLD);
    await browser.waitForText("#problems", /no room called grotot/);
    await browser.click("#problems li > button:not(.link)");
    await browser.waitForText("#problems", /No problems/);
    await expectStory(browser, "Mouth");

    await browser.enterFrame("#player");
    await browser.click("#line");
    await browser.type("north\n");
    await browser.waitForText("#entries", /Treasure at last/);
    await browser.leaveFrame();

    await browser.click("#prove-tab");
    await browser.clickButton("Can it always be won?");
    await browser.waitForText("#verdict", /Yes: proved/);

    await browser.waitForText("#kept", /^Saved/);
    await browser.reload();
    await expectStory(browser, "Mouth");

    await browser.clickButton("Share");
    const { name, bytes } = await browser.download(() => browser.clickButton("Export the game"));
    assert.equal(name, "cave.html");
    const file = join(scratch, name);
    writeFileSync(file, bytes);
    await browser.clickButton("Projects");
    await browser.clickButton("New game");
    await expectStory(browser, "locked out");
    await browser.upload("#open-files", file);
    await expectStory(browser, "Mouth");
    await browser.waitForText("#kept", /^Saved/);

    await browser.open(pathToFileURL(file).href);
    await browser.clickButton("north");
    await browser.waitForText("#announcer p", /Treasure at last/);
  });
}
