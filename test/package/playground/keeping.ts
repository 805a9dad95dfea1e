import { expect, test } from "@jest/globals";
import { drop, press, settle } from "../../support/playground.js";
import { ballFile, ballFiles, hairFile, mtoonBall, stripes } from "./files.js";
import { dragBy, expectCodeToDraw, field, open, page, picture, refuse, reload, showTab, tab } from "./visit.js";

test("every change can be undone and redone, and no click or drop erases one", async () => {
  const files = { "kept.glb": ballFile("coat") };
  await open(files);
  await press(page, "Toon");
  const plain = await picture();
  await dragBy(field("Threshold slider"), 30, 0);
  await settle(page);
  const threshold = await field("Threshold").inputValue();
  await drop(field("Shade texture"), { "stripes.png": stripes });
  await page.getByText("stripes.png").waitFor();
  const edited = await picture();
  expect(edited.differences(plain, 8)).toBeGreaterThan(100);

  for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
  expect((await picture()).differences(plain)).toBe(0);
  await page.keyboard.press("Control+Shift+Z");
  await settle(page);
  expect(await field("Threshold").inputValue()).toBe(threshold);
  await press(page, "Redo");
  for (const look of ["Anime", "None", "Anime"]) await page.locator("#looks").getByText(look).dispatchEvent("click");
  await open({ "other.glb": ballFile("other") });
  await open(files);
  expect((await picture()).differences(edited)).toBe(0);
});

test("a reload restores the work with its files, its camera and its history", async () => {
  await dragBy(page.locator("#view"), 20, 0);
  const before = await picture();
  await reload();
  expect((await picture()).differences(before, 2)).toBe(0);
  await press(page, "Undo");
  await settle(page);
  expect(await page.locator("#model-name").textContent()).toBe("other.glb");
});

test("a rim of constant width draws, in the code too", async () => {
  await press(page, "Rim");
  const before = await picture();
  await field("Use width").check();
  const wide = await picture();
  expect(wide.differences(before, 4)).toBeGreaterThan(50);
  await expectCodeToDraw(wide, { "other.glb": ballFile("other") });
});

test("an environment that cannot be downloaded is named, and the model stays in sight", async () => {
  const before = await picture();
  await page.route("**/city.hdr", (route) => route.fulfill({ status: 404 }));
  await showTab("Lighting");
  await field("Environment").selectOption("city");
  await page.getByText('"city.hdr" could not be downloaded').waitFor();
  expect((await picture()).differences(before, 2)).toBe(0);
  // The browser logs the failed request.
  tab.problems.length = 0;
});

test("bad files and links get a message that names the cause, and leave the picture", async () => {
  const before = await picture();
  expect(await refuse({ "lone.gltf": ballFiles("x")["ball.gltf"] })).toMatch(/"lone.gltf".*needs "data\/My Ball.BIN"/);
  expect(await refuse({ "cut.glb": mtoonBall.subarray(0, 100) })).toMatch(
    /^"cut.glb" could not be loaded: it is cut short/,
  );
  const damaged = Buffer.from(mtoonBall).fill(0x7b, 40, 60);
  expect(await refuse({ "odd.glb": damaged })).toMatch(/^"odd.glb" could not be loaded: it is damaged/);
  expect(await refuse({ "empty.json": "{}" })).toContain('"empty.json" holds no settings');
  expect(await refuse({ "cut.hair": hairFile().subarray(0, 200) })).toMatch(
    /^"cut.hair" could not be loaded: the file is truncated/,
  );
  expect(await refuse({ "hero.fbx": "x" })).toContain('"hero.fbx" could not be loaded');
  expect(await refuse({ "look.json": '{ "toon": { "band": 3 } }' })).toMatch(/^"look.json".*unknown option "band"/);
  await page.evaluate(() => (location.hash = "setup=eyJtb2Rl"));
  await page.getByText("This link is damaged").waitFor();
  expect((await picture()).differences(before)).toBe(0);
  // Babylon logs some of these as well.
  tab.problems.length = 0;
});
