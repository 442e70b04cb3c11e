// Exported pages in each engine: from disk, and in a frame as a portal shows them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import axe from "axe-core";
import { exported, scratch } from "../harness.js";
import { startBrowser } from "./driver.js";
import { chosenEngines } from "./engines.js";
import { serve } from "./loopback.js";

/** @typedef {import("./driver.js").Driver} Driver */

const SANDBOXES = {
  "scripts alone": "allow-scripts",
  "a portal's flags":
    "allow-scripts allow-same-origin allow-forms allow-downloads allow-modals allow-popups allow-pointer-lock",
};

const cloak = exported("cloak");
const frodo = exported("frodo");

/**
 * Waits until a screen reader is given a reply that matches.
 * @param {Driver} browser
 * @param {RegExp} reply
 */
const hear = (browser, reply) => browser.waitForText("#announcer p", reply);

/**
 * Types a command at the prompt, and waits for its reply.
 * @param {Driver} browser
 * @param {string} command
 * @param {RegExp} reply
 */
async function play(browser, command, reply) {
  await browser.click("#line");
  await browser.type(`${command}\n`);
  await hear(browser, reply);
}

/** @param {Driver} browser */
async function assertAccessible(browser) {
  await browser.addScript(axe.source);
  const faults = await browser.evaluate(async () => {
    // axe-core cannot judge contrast over the gradients that shade the story's edges.
    document.getElementById("story")?.style.setProperty("background", "none");
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await Reflect.get(window, "axe").run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  assert.deepEqual(faults, []);
}

for (const engine of chosenEngines()) {
  describe(engine.name, () => {
    test("Cloak of Darkness is typed to its win, and goes on from the autosave after a reload", async (t) => {
      const browser = await startBrowser(t, engine);
      await browser.open(cloak);
      await hear(browser, /November rain/);
      await play(browser, "west", /^Cloakroom/);
      await play(browser, "hang cloak on hook", /score has gone up/);
      await browser.reload();
      await browser.waitForText("#status", /Cloakroom/);
      await play(browser, "east", /^Opera House Foyer/);
      await play(browser, "south", /A shabby bar/);
      await play(browser, "read message", /You have won/);
    });

    test("Cloak of Darkness is won by clicks, and axe-core finds nothing on the way", async (t) => {
      const browser = await startBrowser(t, engine);
      await browser.open(cloak);
      await browser.clickButton("west");
      await browser.clickButton("velvet cloak (worn)");
      await browser.waitForText("dialog[open]", /put on/);
      await assertAccessible(browser);
      for (const text of ["put on …", "brass hook", "east", "south", "message", "examine"]) {
        await browser.clickButton(text);
      }
      await hear(browser, /You have won/);
      await assertAccessible(browser);
    });

    test("Frodo takes keys, and axe-core finds nothing on its board", async (t) => {
      const browser = await startBrowser(t, engine);
      await browser.open(`${frodo}?seed=0`);
      await browser.waitForText("#board .player", /F/);
      await browser.press("ArrowRight");
      await hear(browser, /^Row 1, column 2\./);
      await browser.press("2");
      await hear(browser, /^Row 2, column 2\./);
      await assertAccessible(browser);
    });

    test("typing goes to the prompt after a button", async (t) => {
      const browser = await startBrowser(t, engine);
      await browser.open(cloak);
      for (const text of ["west", "Restart", "Cancel"]) await browser.clickButton(text);
      await browser.type("hang cloak on hook\n");
      await hear(browser, /score has gone up/);
    });

    test("in small frames the story has half of the height, and a board is whole", async (t) => {
      const browser = await startBrowser(t, engine);
      const sizes = ["320 330", "390 720", "640 360"].map((size) => size.split(" "));
      for (const [address, selector] of [
        [cloak, "#line"],
        [frodo, ".board"],
      ]) {
        const game = await serve(t, readFileSync(new URL(address)));
        const frames = sizes.map(
          ([width, height]) => `<iframe src="${game}" width=${width} height=${height}></iframe>`,
        );
        await browser.open(await serve(t, `<!doctype html><title>Portal</title>${frames.join("")}`));
        for (const [width] of sizes) {
          await browser.enterFrame(`iframe[width="${width}"]`);
          await hear(browser, /./);
          const fits = await browser.evaluate((wanted) => {
            const [story, part] = ["#story", wanted].map((each) =>
              document.querySelector(each)?.getBoundingClientRect(),
            );
            return Boolean(
              story &&
              part &&
              story.height >= innerHeight / 2 - 1 &&
              part.top >= 0 &&
              part.bottom <= innerHeight &&
              part.right <= innerWidth,
            );
          }, selector);
          assert.ok(fits, `${selector} at a width of ${width}`);
          await browser.leaveFrame();
        }
      }
    });

    test("a save is downloaded, and opens again", async (t) => {
      const browser = await startBrowser(t, engine);
      await browser.open(cloak);
      await play(browser, "west", /^Cloakroom/);
      await browser.clickButton("Options");
      const { name, bytes } = await browser.download(() => browser.clickButton("Download a save"));
      assert.equal(name, "cloak-of-darkness.json");
      writeFileSync(join(scratch, name), bytes);
      await browser.press("Escape");
      await play(browser, "east", /^Opera House Foyer/);
      await browser.waitForText("#status", /Foyer/);
      await browser.upload("#file", join(scratch, name));
      await browser.waitForText("#status", /Cloakroom/);
    });

    test("a button and a typed command play in a small cross-origin frame", async (t) => {
      const browser = await startBrowser(t, engine);
      for (const [name, flags] of Object.entries(SANDBOXES)) {
        await t.test(`with ${name}`, async () => {
          // Each server is a new origin, so its storage is empty.
          const game = await serve(t, readFileSync(new URL(cloak)));
          const frame = `<iframe src="${game}" sandbox="${flags}" width="640" height="360"></iframe>`;
          await browser.open(await serve(t, `<!doctype html><title>Portal</title>${frame}`));
          await browser.enterFrame("iframe");
          await browser.clickButton("west");
          await hear(browser, /^Cloakroom/);
          await play(browser, "hang cloak on hook", /score has gone up/);
          const share = await browser.evaluate(
            () => (document.getElementById("story")?.clientHeight ?? 0) / innerHeight,
          );
          assert.ok(share >= 0.5, `the story has ${share} of the height`);
          if (flags.includes("allow-downloads")) return;
          for (const text of ["Options", "Download the transcript", "Show it as text"]) await browser.clickButton(text);
          const shown = await browser.evaluate(() => document.querySelector("textarea")?.value ?? "");
          assert.match(shown, /^> hang cloak on hook$/m);
        });
      }
    });
  });
}
