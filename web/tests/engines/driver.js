// Drives Chromium, Firefox and WebKit through one interface, with real clicks and key presses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { catchDownload, drainErrors, findClickable } from "./in-page.js";
import { keyActions } from "./keys.js";
import { until } from "./until.js";
import { startSession } from "./webdriver.js";

/** @typedef {import("./engines.js").Engine} Engine */

/**
 * A click waits until `gap` milliseconds have passed since the last one. The default is long enough that a page does
 * not take the two for a double tap.
 * @typedef {{ gap?: number }} ClickOptions
 */
const CLICK_GAP_MS = 470;

/** The property in which WebDriver gives an element's id. */
const ELEMENT_ID = "element-6066-11e4-a52e-4f735466cecf";

/**
 * Starts a browser with a new profile, at a desktop's size. It ends with the test, which fails on an uncaught error.
 * @param {import("node:test").TestContext} test
 * @param {Engine} engine
 */
export async function startBrowser(test, engine) {
  const session = await startSession(engine);
  const driver = new Driver(engine, session);
  test.after(async () => {
    const errors = await driver.takeErrors().finally(session.stop);
    assert.deepEqual(errors, []);
  });
  await driver.setViewport(1280, 800);
  return driver;
}

export class Driver {
  #engine;
  #session;
  #lastClick = -Infinity;
  /** @type {string[]} */
  #heardErrors = [];
  #printedErrorsTaken = 0;

  /**
   * @param {Engine} engine
   * @param {import("./webdriver.js").Session} session
   */
  constructor(engine, session) {
    this.#engine = engine;
    this.#session = session;
  }

  /** @param {string} address */
  async open(address) {
    await this.#navigate("url", { url: address });
  }

  async reload() {
    await this.#navigate("refresh", {});
  }

  /**
   * Sizes the window's content, from outside any frame. It throws if the engine refuses the size.
   * @param {number} width
   * @param {number} height
   */
  async setViewport(width, height) {
    await until(`a viewport of ${width} × ${height}`, async () => {
      const outer = await this.#session.send("window/rect");
      const inner = await this.evaluate(() => ({ width: innerWidth, height: innerHeight }));
      if (inner.width === width && inner.height === height) return true;
      const size = { width: width + outer.width - inner.width, height: height + outer.height - inner.height };
      await this.#session.send("window/rect", size);
      throw new Error(`${this.#engine.name} has ${inner.width} × ${inner.height}. A frame can have any size.`);
    });
  }

  /**
   * Calls a function in the current frame, and awaits its result. The function is sent as text, so it sees only its
   * arguments. They and the result travel as JSON.
   * @template {unknown[]} Args
   * @template Result
   * @param {(...args: Args) => Result} call
   * @param {Args} args
   * @returns {Promise<Awaited<Result>>}
   */
  evaluate(call, ...args) {
    return this.#session.send("execute/sync", { script: `return (${call})(...arguments);`, args });
  }

  /**
   * Runs a library's source in the current frame, whatever the page's content security policy.
   * @param {string} source
   */
  async addScript(source) {
    await this.#session.send("execute/sync", { script: source, args: [] });
  }

  /**
   * Evaluates a function until its result is truthy, and gives that result.
   * @template {unknown[]} Args
   * @template Result
   * @param {(...args: Args) => Result} condition
   * @param {Args} args
   */
  waitFor(condition, ...args) {
    return until(`${condition} of ${JSON.stringify(args)}`, () => this.evaluate(condition, ...args));
  }

  /**
   * Waits until the text of a selector's matches, each on a line, matches a pattern, and gives that text.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async waitForText(selector, pattern) {
    let text = "";
    await until(`${pattern} in ${selector}`, async () => {
      text = await this.evaluate(
        (wanted) => Array.from(document.querySelectorAll(wanted), (each) => each.textContent).join("\n"),
        selector,
      );
      assert.match(text, pattern);
      return true;
    });
    return text;
  }

  /**
   * Clicks the first match that can be clicked, once there is one.
   * @param {string} selector
   * @param {ClickOptions} options
   */
  click(selector, options = {}) {
    return this.#click(selector, null, options);
  }

  /**
   * Clicks a button by its whole text or its `aria-label`, in the modal dialog if one is open.
   * @param {string} text
   * @param {ClickOptions} options
   */
  clickButton(text, options = {}) {
    return this.#click("button, summary, [role=button]", text, options);
  }

  /**
   * @param {string} selector
   * @param {string | null} text
   * @param {ClickOptions} options
   */
  async #click(selector, text, { gap = CLICK_GAP_MS }) {
    await sleep(Math.max(0, this.#lastClick + gap - performance.now()));
    const origin = await until(`"${text ?? selector}" to be clickable`, () =>
      this.evaluate(findClickable, selector, text),
    );
    const actions = [
      { type: "pointerMove", origin, x: 0, y: 0, duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#session.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    this.#lastClick = performance.now();
  }

  /**
   * Presses each in turn, wherever the focus is.
   * @param {string[]} chords Such as "a", "Enter" or "Control+Shift+z".
   */
  async press(...chords) {
    const actions = chords.flatMap(keyActions);
    await this.#session.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /**
   * Presses a key for each character, and Enter for a line break.
   * @param {string} text
   */
  type(text) {
    return this.press(...text);
  }

  /**
   * Makes a child of the current frame the current one.
   * @param {string} selector
   */
  async enterFrame(selector) {
    await this.#navigate("frame", { id: await this.#find(selector) });
  }

  async leaveFrame() {
    await this.#navigate("frame/parent", {});
  }

  /**
   * Gives a file to an `<input type="file">`, which may be hidden.
   * @param {string} selector
   * @param {string} file
   */
  async upload(selector, file) {
    const input = await this.#find(selector);
    await this.#session.send(`element/${input[ELEMENT_ID]}/value`, { text: resolve(file) });
  }

  /**
   * Gives the file, which must not be empty, that an action downloads. In WebKit it is caught inside the page, so
   * that engine does not show whether a sandbox would have let it through.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<{ name: string, bytes: Buffer }>}
   */
  async download(action) {
    if (!this.#engine.canDownload) {
      await this.evaluate(catchDownload);
      await action();
      const { name, bytes } = await this.waitFor(() => Reflect.get(window, "caughtDownload"));
      return { name, bytes: Buffer.from(bytes) };
    }
    await action();
    return until("a download", () => takeFinishedFile(this.#session.downloads));
  }

  /** The viewport, as a PNG. */
  async screenshot() {
    return Buffer.from(await this.#session.send("screenshot"), "base64");
  }

  /**
   * The uncaught errors and rejections since this was last called. One error may be listed twice, since there are two
   * sources: a listener in each document that the driver enters, and what the browser prints. WebKit prints nothing,
   * so there an error goes unseen if it comes while the page loads.
   */
  async takeErrors() {
    await this.#collectErrors();
    const lines = this.#session.output().split("\n");
    const printed = lines.filter((line) => this.#engine.uncaught?.test(line)).slice(this.#printedErrorsTaken);
    this.#printedErrorsTaken += printed.length;
    return [...this.#heardErrors.splice(0), ...printed];
  }

  async #collectErrors() {
    this.#heardErrors.push(...(await this.evaluate(drainErrors)));
  }

  /**
   * Sends a command that changes the current document. It keeps the old one's errors, and listens for the new one's.
   * @param {string} path
   * @param {object} body
   */
  async #navigate(path, body) {
    await this.#collectErrors();
    await this.#session.send(path, body);
    await this.#collectErrors();
  }

  /** @param {string} selector */
  #find(selector) {
    return until(selector, () => this.#session.send("element", { using: "css selector", value: selector }));
  }
}

/**
 * Removes and gives the one file in a folder, unless a browser is still writing it.
 * @param {string} folder
 */
function takeFinishedFile(folder) {
  const [name, ...others] = readdirSync(folder);
  if (!name || others.length > 0 || /^\.|\.(crdownload|part)$/.test(name)) return null;
  const bytes = readFileSync(join(folder, name));
  // Firefox reserves the name with an empty file.
  if (bytes.length === 0) return null;
  rmSync(join(folder, name));
  return { name, bytes };
}
