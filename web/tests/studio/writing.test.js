// Writing in the studio: colours, errors, completion, navigation, files and images.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { launch } from "../harness.js";
import {
  download,
  expectLine,
  expectNotice,
  openFiles,
  openStudio,
  play,
  player,
  press,
  replace,
  select,
  SHED,
} from "./studio.js";

const browser = await launch();
after(() => browser.close());

test("an error appears as it is typed, a click mends it, and the game plays on meanwhile", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await replace(page, '"shed"', '"shde"');
  await page.locator("#problems").getByText("there is no room called shde").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"shde"');
  await page.locator("#play-note").getByText("has errors").waitFor();
  assert.match(await play(page, "n"), /Dust/);
  await page.locator("#problems li > button:not(.link)").click();
  await expectLine(page, 'exits.north = "shed"');
  await page.locator("#problems").getByText("No problems").waitFor();
});

test("scripts and tags are coloured inside strings, and prose is not", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await page.locator(".in-string-keyword", { hasText: "remove" }).waitFor();
  const coloured = await page.locator("[class*=in-string-]").allInnerTexts();
  assert.ok(coloured.includes("has") && !coloured.some((text) => /Weeds|cupboard|Gulp/.test(text)));
});

test("completion offers rooms for an exit, and a hover explains a key", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await select(page, 'exits.south = "garden"');
  await page.keyboard.press("End");
  await page.keyboard.type('\nexits.up = "');
  await page.locator(".cm-completionLabel", { hasText: "garden" }).waitFor();
  assert.deepEqual((await page.locator(".cm-completionLabel").allInnerTexts()).toSorted(), ["garden", "shed"]);
  await page.keyboard.press("Escape");
  await page.locator(".tok-propertyName", { hasText: "title" }).hover();
  await page.locator(".explanation", { hasText: "Example" }).waitFor();
});

test("definitions, uses and renaming reach across files", async (t) => {
  const page = await openStudio(t, browser);
  const main = SHED.replace("[world]", '[world]\ninclude = ["more.toml"]');
  await openFiles(page, { "more.toml": '[items.pot]\nin = "shed"\n', "shed.toml": main }, "Weeds");
  await press(page, "more.toml");
  await select(page, "she");
  await press(page, "Definition");
  await expectLine(page, "[rooms.shed]");
  await press(page, "Uses");
  await page.getByRole("heading", { name: "4 places" }).waitFor();
  await press(page, "Close", "Rename");
  await page.getByLabel("New id").fill("garden");
  await press(page, "Rename");
  await page.locator("dialog").getByRole("alert").getByText("garden").waitFor();
  await page.getByLabel("New id").fill("hut");
  await press(page, "Rename");
  await expectNotice(page, /save/i);
  await press(page, "more.toml");
  await expectLine(page, 'in = "hut"');
  await page.getByLabel("Outline").selectOption({ label: "pot" });
  await expectLine(page, "[items.pot]");
});

test("Enter after a whole word starts a line, which is indented only inside a list", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await select(page, "[items.key]");
  await page.keyboard.press("End");
  await page.keyboard.type("\nfixed = true");
  await page.locator(".cm-completionLabel", { hasText: "true" }).waitFor();
  // CodeMirror ignores Enter for a moment after its list opens.
  await page.waitForTimeout(200);
  await page.keyboard.type('\nwords = [\n"iron",\n]\n# done');
  const { bytes } = await download(page, "Download");
  assert.match(String(bytes), /\nfixed = true\nwords = \[\n {2}"iron",\n\]\n# done\n/);
});

test("a rename is undone and redone in every file, and a search names the other files", async (t) => {
  const page = await openStudio(t, browser);
  const main = SHED.replace("[world]", '[world]\ninclude = ["more.toml"]');
  await openFiles(page, { "more.toml": '[items.pot]\nin = "shed"\n', "shed.toml": main }, "Weeds");
  await select(page, "s.she");
  await press(page, "Rename");
  await page.getByLabel("New id").fill("hut");
  await press(page, "Rename", "shed.toml");
  await expectLine(page, "[rooms.hut]");
  for (const [key, id] of [
    ["Control+z", "shed"],
    ["Control+y", "hut"],
  ]) {
    await page.locator(".cm-content").press(key);
    await press(page, "more.toml");
    await page.locator(".cm-line", { hasText: `in = "${id}"` }).waitFor();
    await press(page, "shed.toml");
  }
  await press(page, "Find");
  await page.locator(".cm-search [name=search]").fill("");
  await page.keyboard.type("items.potato");
  await page.locator("#find-note").getByText("Not found.").waitFor();
  for (const _ of "ato") await page.keyboard.press("Backspace");
  await page.locator("#find-note").getByRole("button", { name: "more.toml" }).click();
  await expectLine(page, "[items.pot]");
});

test("a step of the guide keeps the reader's own vars, and says what it has replaced", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": `${SHED}\n[vars]\nmine = 1\n\n[rooms.tower]\n` }, "Weeds");
  await page.getByLabel("Section").selectOption({ label: "A var" });
  await press(page, "Put this in my game");
  await expectNotice(page, "[rooms.tower] has replaced yours");
  const { bytes } = await download(page, "Download");
  assert.match(String(bytes), /\[vars\]\nmine = 1\nlit = false\n/);
});

test("a new file is included, and a dropped image can be shown in a room", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await press(page, "Files…", "New file", "Create");
  await page.locator("dialog").waitFor({ state: "hidden" });
  await page.keyboard.insertText('[npcs.gnome]\nin = "garden"\n');
  await player(page).getByText("A gnome is here.").first().waitFor();
  await page.locator(".cm-content").evaluate(async (editor) => {
    const canvas = new OffscreenCanvas(8, 4);
    canvas.getContext("2d");
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], "My Lawn.png"));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expectNotice(page, 'picture = "my_lawn"');
  await replace(page, "[rooms.garden]", '[rooms.garden]\npicture = "my_lawn"');
  await player(page).getByRole("img", { name: "my lawn" }).waitFor();
});

test("the guide's buttons build the guide's game", async (t) => {
  const page = await openStudio(t, browser);
  let whole = "";
  do {
    await press(page, "Next");
    for (const button of await page
      .locator("#manual :is([data-fence='toml new'], [data-fence='toml step']) + * button")
      .all()) {
      await button.click();
    }
    whole = (await page.locator("[data-fence='toml whole']").allInnerTexts()).join("");
  } while (!whole);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const built = (await (await file.createReadStream()).toArray()).join("");
  const [expected, actual] = [whole, built].map((text) =>
    text.split("\n").filter((line) => line && !line.startsWith("id =")),
  );
  assert.deepEqual(actual.toSorted(), expected.toSorted());
  await page.locator("#problems").getByText("No problems").waitFor();
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`it fits a Chromebook, Tab leaves the editor, and axe-core finds nothing in the ${colorScheme} theme`, async (t) => {
    const page = await openStudio(t, browser, { colorScheme });
    await play(page, "east");
    await replace(page, '"kitchen"', '"kitchn"');
    await page.locator("#problems li").first().waitFor();
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement?.id), "problems-tab");
    const overflow = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    });
    assert.deepEqual(overflow, [0, 0]);
    await page.evaluate(axe.source);
    const assertAccessible = async () => {
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], iframes: false })");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    };
    for (const panel of ["problems", "map", "state", "trace", "tests", "prove"]) {
      assert.ok(await page.locator(`#${panel}`).isVisible(), panel);
      await assertAccessible();
      await page.keyboard.press("ArrowRight");
    }
    await press(page, "Projects");
    await page.getByText("Recipes").waitFor();
    await assertAccessible();
  });
}
