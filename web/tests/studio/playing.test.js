// Playing beside the editor, and testing and proving.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../harness.js";
import { expectLine, openFiles, openStudio, play, player, press, replace, select, SHED } from "./studio.js";

const browser = await launch();
after(() => browser.close());

test("an edit keeps the author's place and focus, and a command that stops working is named", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await play(page, "xyzzy plugh", "take key", "n");
  await replace(page, "Dust", "Cobwebs");
  await player(page).locator(".entry:last-child").getByText("Cobwebs and a cupboard.").waitFor();
  assert.equal(await page.locator("#play-note").innerText(), "");
  assert.ok(await page.locator(".cm-content").evaluate((editor) => editor === document.activeElement));
  await replace(page, "[items.key]", "[items.key]\nfixed = true");
  await page.locator("#play-note").getByText("Command 2, “take key”, no longer works").waitFor();
  await press(page, "Go back to before it");
  await player(page).locator(".entry").nth(2).waitFor({ state: "detached" });
  assert.equal(await page.locator("#play-note").innerText(), "");
});

test("a click on a reply goes to its text, even where two texts are alike", async (t) => {
  const page = await openStudio(t, browser);
  const twins = `${SHED}\n[[rules]]\non = "sing"\nsay = "Hush."\n\n[[rules]]\non = "wave"\nsay = "Hush."  # the second\n`;
  await openFiles(page, { "shed.toml": twins }, "Weeds");
  await play(page, "take key", "n", "sing", "wave");
  const story = player(page).locator("#entries");
  for (const [words, line] of [
    ["Dust and a cupboard.", "Dust{if has(key)}"],
    ["Hush.", "# the second"],
    ["Shed", "[rooms.shed]"],
    ["Taken.", '"Taken."'],
  ]) {
    await story.getByText(words, { exact: true }).last().click();
    await expectLine(page, line);
  }
  await page.locator("#file-note").getByText("This is the library").waitFor();
});

test("the map, the state and the trace follow the game", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await play(page, "n", "jump");
  await press(page, "Trace");
  await page.locator("#trace li", { hasText: "rule on jump: no, its `when` is false" }).getByRole("button").click();
  await expectLine(page, "[[rules]]");
  await press(page, "Map");
  assert.match(await page.locator("#map .current").innerText(), /^shed$/i);
  await page.locator("#map").getByRole("button", { name: "garden" }).click();
  await expectLine(page, "[rooms.garden]");
  await play(page, "/fetch key");
  await press(page, "State");
  assert.match(await page.locator("#state").innerText(), /^key is in player/m);
});

test("a play is kept as a test, which shows a change and can accept it", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await play(page, "take key", "n");
  await press(page, "Tests", "Keep this play as a test", "Keep");
  await page.getByText("1 test: 0 failed.").waitFor();
  await replace(page, "Dust", "Cobwebs");
  await page.locator("#tests-summary").getByText("has been edited since").waitFor();
  await press(page, "Run all tests");
  await page.getByText("1 test: 1 failed.").waitFor();
  assert.deepEqual(await page.locator(".difference :is(del, ins)").allInnerTexts(), ["Dust", "Cobwebs"]);
  await press(page, "Accept the new replies");
  await page.getByText("1 test: 0 failed.").waitFor();
});

test("a test that no longer wins says so, and is not accepted by one click", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await play(page, "take key", "n", "jump");
  await press(page, "Tests", "Keep this play as a test", "Keep");
  await page.getByText("1 test: 0 failed.").waitFor();
  await replace(page, "here == shed", "here == garden");
  await press(page, "Run all tests");
  await page.locator("#tests").getByText("used to win the game").waitFor();
  await press(page, "Accept the new replies", "Cancel", "Run all tests");
  await page.getByText("1 test: 1 failed.").waitFor();
});

test("Ctrl+Enter goes between the text and the game, and a reload keeps the place in both", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await select(page, "Gulp");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.type("north\n");
  await player(page).locator("#entries").getByText("Dust.").waitFor();
  await page.keyboard.press("Control+Enter");
  await page.keyboard.type("Crunch");
  await expectLine(page, '"Crunch."');
  await page.locator("#kept").getByText("not yet downloaded").waitFor();
  await page.reload();
  await player(page).locator("#entries").getByText("Dust.").waitFor();
  await expectLine(page, '"Crunch."');
});

test("a click on a soft-lock plays its path and shows the rule, and the mended game is proved", async (t) => {
  const page = await openStudio(t, browser);
  await openFiles(page, { "shed.toml": SHED }, "Weeds");
  await press(page, "Prove", "Can it always be won?");
  await page.locator("#verdict").getByText("No: 1 soft-lock found").waitFor();
  await page.getByRole("button", { name: /^A soft-lock/ }).click();
  await player(page).locator(".entry:last-child").getByText("Gulp.").waitFor();
  await expectLine(page, "[[rules]]");
  await replace(page, "remove key; ", " ");
  await page.getByText("has been edited since").waitFor();
  await press(page, "Can it always be won?");
  await page.locator("#verdict").getByText("proved free of soft-locks").waitFor();
});

test("the solver shows its progress, and keeps what it has found when it is stopped", async (t) => {
  const page = await openStudio(t, browser);
  await press(page, "Projects", "Thursday, by Second Post", "Prove", "Can it always be won?");
  await page.getByRole("button", { name: /^A way to win/ }).waitFor();
  await page
    .locator("#stage")
    .getByText(/, \d+ s$/)
    .waitFor();
  await press(page, "Stop");
  await page.locator("#verdict").getByText("Stopped").waitFor();
  await page.getByRole("button", { name: /^A way to win/ }).click();
  await player(page).locator(".fanfare").waitFor();
});

test("a board game and a recipe open as examples, and play", async (t) => {
  const page = await openStudio(t, browser);
  await press(page, "Projects", "Crates");
  await player(page).getByRole("button", { name: "east d" }).click();
  await player(page).locator("#caption").getByText("Moves: 1").waitFor();
  await press(page, "Projects", "A shop");
  await player(page).locator("#entries").getByText("rope").waitFor();
  assert.match(await play(page, "buy rope"), /You pay 3 coins/);
  await press(page, "Projects", "Empty game");
  await player(page).locator("#entries").getByText("Nothing is here yet.").waitFor();
});
