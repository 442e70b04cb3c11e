// Projects leave the studio as files, pages and links, and come back whole.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { advent, launch, scratch, TOP } from "../harness.js";
import {
  download,
  expectNotice,
  openFiles,
  openStudio,
  play,
  player,
  press,
  replace,
  select,
  SHED,
  STUDIO,
  visitStudio,
} from "./studio.js";

const browser = await launch();
after(() => browser.close());

test("a project downloads as the files that the command line uses, and its page opens again with its image", async (t) => {
  const page = await openStudio(t, browser);
  await press(page, "Projects", "Top Water");
  await player(page)
    .getByRole("img", { name: /^A valley/ })
    .waitFor();
  const files = unzipSync((await download(page, "Download")).bytes);
  for (const [name, bytes] of Object.entries(files)) {
    assert.ok(readFileSync(join(TOP, "worlds", name)).equals(bytes), name);
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), bytes);
  }
  const exported = await download(page, "Share", "Export the game");
  assert.equal(exported.bytes.toString(), advent(["export", join(scratch, "topwater.toml")]));
  await press(page, "Projects", "New game");
  await player(page).getByText("locked out").first().waitFor();
  await openFiles(page, { "game.html": exported.bytes }, "Withen");
  const again = unzipSync((await download(page, "Download")).bytes);
  assert.deepEqual(
    { ...again },
    Object.fromEntries(Object.entries(files).filter(([name]) => !name.endsWith(".transcript"))),
  );
});

test("files open as people save them, and one that is no project changes nothing", async (t) => {
  const page = await openStudio(t, browser);
  const windows = Buffer.from(`\ufeff${SHED.replace("Weeds", "Crème").replaceAll("\n", "\r\n")}`, "utf16le");
  const zip = zipSync({ "My Game/shed.toml": windows, "My Game/notes.docx": windows, "../out.toml": windows });
  await openFiles(page, { "mine.zip": Buffer.from(zip) }, "Crème");
  await expectNotice(page, /left out: My Game\/notes.docx, ..\/out.toml/);
  for (const name of ["bad.zip", "bad.html", "bad.txt"]) {
    await page.locator("#open-files").setInputFiles({ name, mimeType: "", buffer: Buffer.from("<p>Hello") });
    await expectNotice(page, `${name} was not opened`);
  }
  assert.deepEqual(await page.locator("#files button").allInnerTexts(), ["shed.toml"]);
});

test("a link opens beside the reader's own work, and a stranger's world stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)></script><b>";
  const author = await openStudio(t, browser);
  const world = SHED.replace("The Shed", markup).replace("[rooms.shed]", `[rooms.shed]\nname = "${markup}"`);
  await openFiles(author, { "shed.toml": world }, "Weeds");
  await press(author, "Share");
  const link = await author.locator("#link").inputValue();

  const reader = await openStudio(t, browser);
  await replace(reader, "starting to rain", "snowing");
  await reader.goto(link);
  await player(reader).getByText("Weeds").first().waitFor();
  assert.equal(reader.url(), STUDIO);
  await play(reader, "n");
  await press(reader, "Map");
  assert.equal(await reader.locator("#map .current").textContent(), markup);
  await select(reader, "[rooms.shed]");
  await reader.locator(".cm-line", { hasText: "exits.north" }).getByText("shed").last().hover();
  await reader.locator(".explanation").waitFor();
  assert.equal(await reader.locator("main img[src=x], main b").count(), 0);
  assert.equal(await player(reader).locator("img, b").count(), 0);
  await press(reader, "Projects");
  await reader.locator("dialog li").getByText(markup).waitFor();
  await press(reader, "My First World");
  await player(reader).getByText("It is snowing").first().waitFor();
  await reader.goto(link.slice(0, -40));
  await expectNotice(reader, "cut short");
});

test("advent studio opens on the world inside it, and goes on with the edits to that", async (t) => {
  const file = join(scratch, "bakery-studio.html");
  advent(["studio", "bakery", "-o", file]);
  const address = pathToFileURL(file).href;
  const page = await openStudio(t, browser, { address });
  await press(page, "Tests", "Run all tests");
  await page.getByText(/^\d+ tests?: 0 failed/).waitFor();
  await replace(page, "The Bakery", "The Mill");
  await page
    .locator("#kept")
    .getByText(/^Saved/)
    .waitFor();
  const later = await visitStudio(await page.context().newPage(), address);
  assert.equal(await player(later).locator("h1").innerText(), "The Mill");
});
