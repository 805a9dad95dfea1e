import { expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/bundles.js";
import { drop, press, resizeView } from "../../support/playground.js";
import { ballFiles, oddName, stripes } from "./files.js";
import {
  add,
  clipboard,
  complaint,
  copied,
  copyCode,
  dragBy,
  expectCodeToDraw,
  field,
  open,
  page,
  picture,
  plugins,
  refuse,
  server,
  showTab,
  type,
  viewport,
} from "./visit.js";

test("npm start opens on the animated character, toon-shaded, rim-lit and outlined", async () => {
  const first = await picture();
  await expect(page.locator("#statistics").textContent()).resolves.toMatch(/^\d\d draws · [\d.]+ ms$/);
  await press(page, "Pause");
  const whole = await picture();
  expect(whole.differences(first, 16)).toBeGreaterThan(100);
  expect(await plugins()).toEqual(["Toon", "Rim", "Outline"]);
  for (const title of ["Rim", "Outline"]) {
    await press(page, title);
    await (title === "Rim" ? type("Intensity", 0) : field("Enable Outline").uncheck());
    expect((await picture()).differences(whole, 8)).toBeGreaterThan(title === "Rim" ? 5 : 200);
  }
});

test.each([
  [390, 640],
  [320, 568],
  [667, 331],
])("at %i × %i nothing runs off the screen or covers the model, and the panel has room", async (width, height) => {
  await page.setViewportSize({ width, height });
  await refuse({ "notes.txt": "x" });
  const boxes = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.map((each) => ({ ...each.getBoundingClientRect().toJSON(), html: each.outerHTML })));
  const [[main], [panel], [notice]] = await Promise.all(["main", "#panel", "#notices"].map(boxes));
  const outside = async (selector, { left, right }) =>
    (await boxes(selector))
      .filter((box) => box.width && (box.right > right || box.left < left))
      .map(({ html }) => html);
  expect(await outside("#top button, #gallery button", { left: 0, right: width })).toEqual([]);
  expect(await outside("main button, main select", main)).toEqual([]);
  expect(await outside("#panel input, #panel button", panel)).toEqual([]);
  expect(Math.min(panel.height, main.height, main.width)).toBeGreaterThan(200);
  expect(notice.top >= main.bottom || notice.left >= main.right).toBe(true);
  await page
    .locator("#card .row")
    .last()
    .evaluate((row) => row.scrollIntoView());
  expect((await boxes("main"))[0].top).toBe(main.top);
  await press(page, "Dismiss");
  await page.setViewportSize(viewport);
});

test("the keyboard keeps its place, and another part starts at the panel's top", async () => {
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  for (const name of ["hair", "Whole model", "Toon", "+ Add", "+ Add"]) {
    await page.locator("#panel").getByRole("button", { name, exact: true }).press("Enter");
    expect(await focused()).toBe(name);
  }
  await page.keyboard.press("ArrowDown");
  expect(await plugins()).toEqual(["Toon", "Rim", "Outline"]);
  await page.locator("#panel").evaluate((panel) => (panel.scrollTop = 400));
  await press(page, "skin");
  expect(await page.locator("#panel").evaluate((panel) => panel.scrollTop)).toBeLessThan(20);
});

test("a click picks the part under it, and the code draws the edited character", async () => {
  await page.locator("#view").click({ position: { x: 84, y: 28 } });
  expect(await page.locator('#parts [aria-pressed="true"]').textContent()).toBe("hair");
  await press(page, "Hair");
  await field("Shade color").fill("#0000ff");
  const edited = await picture();
  expect(edited.count(([r, g, b]) => b > 2 * Math.max(r, g) + 20)).toBeGreaterThan(50);
  await expectCodeToDraw(edited);
});

test("a dropped glTF gets flat tones, a rim and an outline, and its names stay text", async () => {
  await open(ballFiles(oddName));
  const shown = await picture();
  const row = Array.from({ length: shown.width }, (_, x) => shown.at(x, 72));
  const greens = row.filter(([r, g, b]) => g > r && g > b).map(([, g]) => g);
  const lit = shown.at(90, 72)[1];
  expect(greens.filter((g) => Math.abs(g - lit) < 3).length).toBeGreaterThan(greens.length / 2);
  expect(Math.max(...greens)).toBeGreaterThan(lit + 8);
  const edge = row.findLastIndex(([r, g, b]) => g > r && g > b);
  expect(Math.min(...row.slice(edge - 2, edge + 2).map(([, g]) => g))).toBeLessThan(0.8 * lit);
  expect(await page.locator("#parts button").allTextContents()).toEqual(["Whole model", oddName]);
  expect(await page.locator("#odd").count()).toBe(0);
});

test("every parameter has a control with its description, and a bad value is refused", async () => {
  await press(page, oddName);
  await press(page, "Toon");
  const declared = /toonParameters = \{([^]*?)\n\};/.exec(
    readFileSync(join(root, "plugins/toon/parameters.ts"), "utf8"),
  )[1];
  const expected = [...declared.matchAll(/\/\*\* (.*) \*\/\s+(\w+):/g)].map(([, text, name]) => `${name}: ${text}`);
  const titles = await page.locator("#card .row").evaluateAll((rows) => rows.map((row) => row.title.split("\n")[0]));
  expect(titles).toEqual(expected);
  await type("Bands", 99);
  expect(await complaint()).toContain("Bands must be a whole number from 2 to 16.");
  await type("Threshold", "");
  expect(await complaint()).toBe("Threshold must be a number from -1 to 0.99.");
  expect(await field("Bands").inputValue()).toBe("2");
});

test("gradients, textures, plugins, the light and the environment change the picture, and the code draws it", async () => {
  let last = await picture();
  const expectChange = async () => {
    const next = await picture();
    expect(next.differences(last, 8)).toBeGreaterThan(100);
    last = next;
  };
  await field("Ramp texture as a gradient").click();
  await expectChange();
  await dragBy(field("Ramp texture stop").last(), 80, 0);
  await expectChange();
  await add("Matcap");
  await drop(field("Texture"), { "my #1.png": stripes });
  await page.getByText("my #1.png").waitFor();
  await type("Intensity", 0.3);
  await press(page, "Rim");
  await press(page, "Remove Rim");
  expect(await plugins()).toEqual(["Toon", "Matcap", "Outline"]);
  await expectChange();
  await dragBy(page.locator("#light"), -15, 0);
  await expectChange();
  await showTab("Lighting");
  await type("Light intensity", 0.3);
  await expectChange();
  const dim = last;
  await field("Environment").selectOption("sunset");
  await expectChange();
  expect(last.center[1]).toBeGreaterThan(dim.center[1] + 8);
  expect(last.at(0, 0)).not.toEqual(dim.at(0, 0));
  await showTab("Shading");

  const { "ball.gltf": model, "my ball.bin": buffer } = ballFiles(oddName);
  const sunset = Buffer.from(await (await fetch(`${server.origin}/sunset.hdr`)).arrayBuffer());
  await expectCodeToDraw(last, {
    "ball.gltf": model,
    "data/My Ball.BIN": buffer,
    "my #1.png": stripes,
    "sunset.hdr": sunset,
  });
  expect(copied.at(-1)).not.toContain("</script>");

  const look = await copyCode("Look JSON");
  await press(page, "None");
  await drop(page.locator("#view"), { "look.json": `\uFEFF${look}` });
  expect((await picture()).differences(last, 2)).toBe(0);
});

test("a link brings back the same picture, once the model that it names is dropped", async () => {
  const shared = await picture();
  await press(page, "Share");
  await page.getByText("Link copied").waitFor();
  const link = await clipboard();
  const { "ball.gltf": model, ...rest } = ballFiles(oddName);
  // As the recipient, whose browser has none of the work.
  await page.locator('#top[data-saved="true"]').waitFor();
  await page.goto(`${server.origin}/base.css`);
  await page.evaluate(async () => {
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  });
  await page.goto(link);
  await resizeView(page, 32);
  await page.getByText('These settings were made for "ball.gltf"').waitFor();
  await open({ "ball (1).gltf": model, ...rest, "my #1.png": stripes });
  await resizeView(page, 160);
  expect((await picture()).differences(shared, 2)).toBe(0);
});
