// What the other tests take on trust from the driver, in each engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBrowser } from "./driver.js";
import { chosenEngines } from "./engines.js";
import { serve } from "./loopback.js";
import { until } from "./until.js";

const INNER = `<!doctype html><textarea onclick="throw new Error('in a frame')"></textarea>`;

/** @param {string} inner The address of the page in the frame. */
const outerPage = (inner) => `<!doctype html><button>Press</button><output></output>
  <iframe src="${inner}" sandbox="allow-scripts"></iframe>
  <script>
    onclick = (event) => {
      document.querySelector("output").textContent = event.isTrusted;
      Promise.reject(new Error("in a promise"));
    };
    throw new Error("while loading");
  </script>`;

for (const engine of chosenEngines()) {
  test(`the driver gives ${engine.name} real input, and sees its uncaught errors`, async (t) => {
    const address = await serve(t, outerPage(await serve(t, INNER)));
    const browser = await startBrowser(t, engine);
    await browser.open(address);
    await browser.setViewport(640, 480);
    assert.deepEqual(await browser.evaluate(async () => [innerWidth, innerHeight]), [640, 480]);
    const picture = await browser.screenshot();
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [640, 480]);

    await browser.enterFrame("iframe");
    await browser.click("textarea");
    await browser.type("replaced");
    await browser.press("Control+a");
    await browser.type('Smør = "a+b"\nx');
    await browser.press("Shift+ArrowLeft", "y");
    assert.equal(await browser.evaluate(() => document.querySelector("textarea")?.value), 'Smør = "a+b"\ny');
    await browser.leaveFrame();
    await browser.clickButton("Press");
    await browser.waitForText("output", /^true$/);

    // WebKit hides the words of an error in a sandboxed frame.
    const places = ["in a frame|Script error", "in a promise", ...(engine.uncaught ? ["while loading"] : [])];
    /** @type {string[]} */
    const errors = [];
    await until(`the errors ${places.join(", ")}`, async () => {
      errors.push(...(await browser.takeErrors()));
      // An engine that prints errors gives all three that way, besides the two that the listeners hear.
      return errors.length >= (engine.uncaught ? 5 : 2);
    });
    for (const place of places) assert.match(errors.join("\n"), new RegExp(place));
  });
}
