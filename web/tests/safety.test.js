// A world from a stranger stays text, and the page allows nothing but its own script and styles.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { exported, launch, newPage, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("a world's text and a player's text stay text, after a reload too", async (t) => {
  const markup = `</title></script><img src=x onerror=alert(1)><!-- &amp;`;
  const world = `# ${markup}
    world = { title = "${markup}", author = "${markup}", blurb = "${markup}", start = "hall", intro = "{name}", status = "${markup}" }
    vars.name = { ask = "${markup}" }
    rooms.hall = { name = "${markup}", on_enter = "show sign" }
    messages.page_undo = { replaces = true, say = "${markup}" }
    pictures.sign = "${markup}"
    items.box = { name = "${markup}", in = "hall" }`;
  const page = await newPage(t, browser);
  const address = exported("markup", world);
  await visit(page, address);
  assert.equal(await page.title(), markup);
  assert.ok((await type(page, `<b>${markup}`)).startsWith(`<b>${markup}`));
  await visit(page, address);
  await page.locator("#here button").click();
  for (const part of [
    "h1",
    "#story .title",
    "#story .blurb",
    "#status",
    "pre",
    "#here button",
    ".room",
    "#undo",
    "#menu-title",
  ]) {
    assert.equal(await page.locator(part).textContent(), markup, part);
  }
  assert.equal(await page.locator(".echo").textContent(), `> <b>${markup}`);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
});

test("the policy stops markup, scripts, styles and requests that are not the page's own", async (t) => {
  const context = await browser.newContext({ offline: true });
  t.after(() => context.close());
  const page = await context.newPage();
  await visit(page, exported("cloak"));
  const broken = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const directives = [];
    document.addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    return directives;
  });
  await assert.rejects(page.evaluate(`document.body.innerHTML = "<b>"`), /TrustedHTML/);
  await assert.rejects(page.evaluate(`fetch("data:,")`), /Failed to fetch/);
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("style"), { textContent: "body { display: none }" }));
  });
  await page.waitForFunction((directives) => directives.length >= 3, broken);
  assert.deepEqual((await broken.jsonValue()).toSorted(), [
    "connect-src",
    "require-trusted-types-for",
    "style-src-elem",
  ]);
  assert.ok(await page.locator("#story").isVisible());
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy ?? "", /^default-src 'none'; script-src 'sha256-[^']+' 'wasm-unsafe-eval';/);
});
