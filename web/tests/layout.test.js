// The story comes first, in every window and at every text size. Each claim here is a measurement.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, click, exported, launch, newPage, PHONE, type, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** @typedef {import("./harness.js").Page} Page */

const WINDOWS = [
  [320, 330],
  [320, 568],
  [390, 720],
  [480, 330],
  [640, 360],
  [720, 390],
  [736, 512],
  [1280, 720],
];
const TEXT_SIZES = [80, 100, 150, 180];

/**
 * Runs a check in each window at each text size.
 * @param {Page} page
 * @param {(where: string, height: number) => Promise<void>} check
 */
async function everywhere(page, check) {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    for (const size of TEXT_SIZES) {
      await page.locator("#size").evaluate((slider, value) => {
        Object.assign(slider, { value }).dispatchEvent(new Event("input"));
      }, size);
      await check(`${width} × ${height} at ${size}%`, height);
    }
  }
}

/**
 * The size of an element, and of the part that the window and its scrolling ancestors leave in sight.
 * @param {Page} page
 * @param {string} selector
 */
function measure(page, selector) {
  return page.evaluate((wanted) => {
    const element = document.querySelector(wanted);
    if (!element) throw new Error(`there is no ${wanted}`);
    const box = element.getBoundingClientRect();
    const clips = [box, new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      if (getComputedStyle(parent).overflowY !== "visible") clips.push(parent.getBoundingClientRect());
    }
    const seen = Math.min(...clips.map((clip) => clip.bottom)) - Math.max(...clips.map((clip) => clip.top));
    const across = Math.min(...clips.map((clip) => clip.right)) - Math.max(...clips.map((clip) => clip.left));
    const isWhole = box.height > 0 && seen > box.height - 1 && across > box.width - 1;
    return { height: box.height, width: box.width, seen, isWhole };
  }, selector);
}

/**
 * Each of these elements is wholly in sight, and the newest reply is too, or else fills half of the window.
 * @param {Page} page
 * @param {string[]} selectors
 */
function assertStoryComesFirst(page, ...selectors) {
  return everywhere(page, async (where, height) => {
    assert.ok((await measure(page, "#story")).seen >= height / 2 - 1, `the story, ${where}`);
    const reply = await measure(page, ".entry:last-child");
    assert.ok(reply.seen >= Math.min(reply.height, height / 2) - 2, `the reply, ${where}`);
    for (const selector of ["#open-options", ...selectors]) {
      assert.ok((await measure(page, selector)).isWhole, `${selector}, ${where}`);
    }
  });
}

const LONG = "The Exceedingly Long and Strange Adventures of a Person Who Could Not Leave Well Alone";
const CROWD = `world = { title = "${LONG}", start = "hall", intro = "${"It was a long evening. ".repeat(40)}" }
  rooms.hall = { name = "The Hall of the Ancient and Honourable Company of Bakers", exits = { north = "a", east = "b" } }
  rooms.a = { name = "東京駅の丸の内中央口の前にある広い待合室", exits = { east = "c", south = "hall" } }
  rooms.b = { name = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch", exits = { north = "c", west = "hall" } }
  rooms.c = { name = "Yard", exits = { south = "b", west = "a" } }
  pictures.wall = "${"#-".repeat(60)}"
  rules = [{ on = "jump", do = "show wall" }]
  npcs.pell = { in = "hall", topics = [${Array.from(
    { length: 12 },
    (_, n) => `{ words = ["t${n}"], label = "A question of some length, number ${n}", say = "No." }`,
  )}] }
  ${Array.from({ length: 30 }, (_, n) => `items.thing${n}.in = "hall"`).join("\n")}`;

for (const [name, device] of Object.entries({ touch: PHONE, mouse: {} })) {
  test(`by ${name}, the controls give way to the story`, async (t) => {
    const page = await newPage(t, browser, device);
    await visit(page, exported("crowd", CROWD));
    await assertStoryComesFirst(page, "#line", "#exits button");
    await type(page, "talk to pell");
    await assertStoryComesFirst(page, "#line");
    await everywhere(page, async (where) => assert.ok((await measure(page, "#choices button")).seen >= 24, where));
    await page.locator("#line").fill("x thi");
    await assertStoryComesFirst(page, "#line", "#completions button");
    await type(page, "z");
    await click(page, "words…");
    await assertStoryComesFirst(page, "#line", "#delete-word");
    await page.locator("#file").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from("?") });
    await page.getByRole("alert").getByText("was not restored").waitFor();
    await assertStoryComesFirst(page, "#line");
  });
}

for (const world of ["frodo", "crates"]) {
  test(`the board of ${world} is whole, and its keypad gives way`, async (t) => {
    const page = await newPage(t, browser, PHONE);
    await visit(page, exported(world));
    await everywhere(page, async (where, height) => {
      assert.ok((await measure(page, "#story")).seen >= height / 2 - 1, where);
      assert.ok((await measure(page, ".board")).isWhole, where);
    });
    await page.keyboard.press("ArrowRight");
    await everywhere(page, async (where, height) => {
      const [board, area] = [await measure(page, ".board"), await measure(page, "#board")];
      assert.ok(board.isWhole && area.seen >= height / 2 - 1, where);
      for (const key of [":first-child", ":last-child"]) {
        const found = await measure(page, `.compass ${key}:is(button)`);
        assert.ok(found.isWhole && found.height >= 24, where);
      }
    });
  });
}

test("why a board game was lost is in sight", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("frodo"));
  await page.keyboard.press("8");
  await everywhere(page, async (where) => {
    for (const part of [".entry", "#play-again"]) assert.ok((await measure(page, part)).isWhole, `${part}, ${where}`);
  });
});

test("a phone has a tab for each kind of button, says when a list goes on, and walks with the map in sight", async (t) => {
  const page = await newPage(t, browser, PHONE);
  await visit(page, exported("crowd", CROWD));
  assert.deepEqual(await page.locator("#tabs button:visible").allInnerTexts(), ["Here", "Carrying", "Do", "Map"]);
  assert.equal(await page.locator("#lists.has-more").count(), 1);
  await click(page, "Map", "north", "east");
  assert.equal(await page.locator("#lists.has-more").count(), 0);
  await assertAccessible(page);
  await everywhere(page, async (where) => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    for (const part of [".room.current", "#exits button"]) assert.ok((await measure(page, part)).isWhole, where);
  });
});

test("the map's names are whole, overprint nothing, and follow the text size", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, exported("crowd", CROWD));
  await type(page, "n", "e", "s");
  const rooms = () =>
    page.locator(".room").evaluateAll((all) =>
      all.map((room) => ({
        ...room.getBoundingClientRect().toJSON(),
        fits: room.scrollWidth <= room.clientWidth && room.scrollHeight <= room.clientHeight,
        size: parseFloat(getComputedStyle(room).fontSize),
      })),
    );
  const before = await rooms();
  await click(page, "Options");
  await page.getByLabel("Text size").fill("180");
  const larger = await rooms();
  assert.equal(larger.length, 4);
  for (const [index, one] of larger.entries()) {
    assert.ok(one.fits && one.size > 1.7 * before[index].size);
    for (const other of larger.slice(index + 1)) {
      assert.ok(
        one.right <= other.left || other.right <= one.left || one.bottom <= other.top || other.bottom <= one.top,
      );
    }
  }
});

test("a long title leaves the status two lines, a wide picture stays readable, and a menu keeps Cancel", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, exported("crowd", CROWD));
  await type(page, "n", "e", "jump");
  await click(page, "more…");
  await everywhere(page, async (where) => {
    /** @param {string} selector */
    const textSize = (selector) =>
      page.locator(selector).evaluate((each) => parseFloat(getComputedStyle(each).fontSize));
    assert.ok(
      await page.locator("#status").evaluate((status) => status.scrollHeight <= status.clientHeight + 2),
      where,
    );
    assert.ok((await measure(page, "#status")).height < 3 * (await textSize("#status")), where);
    assert.ok((await textSize(".picture")) >= 12, where);
    assert.ok((await measure(page, "#menu .close")).isWhole, where);
  });
  await click(page, "Cancel");
  await assertAccessible(page);
});
