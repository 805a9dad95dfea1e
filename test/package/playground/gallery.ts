import { expect, test } from "@jest/globals";
import { checkTypes } from "../../../scripts/docs/checkTypes.js";
import { press, resizeView } from "../../support/playground.js";
import { ballFile, flat } from "./files.js";
import {
  clipboard,
  copied,
  copyCode,
  covered,
  dragBy,
  field,
  follow,
  open,
  page,
  picture,
  plugins,
  reload,
  type,
} from "./visit.js";

test("as Chrome on a Mac, where Babylon has no uniform buffers, a dropped character gets the anime look", async () => {
  await open({ "mac.glb": ballFile("coat") });
  const usual = await picture();
  const userAgent =
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "userAgent", { value });
    const { bindBufferBase } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.bindBufferBase = function (...rest) {
      window.usesUniformBuffers = true;
      bindBufferBase.apply(this, rest);
    };
  }, userAgent);
  await reload();
  expect((await picture()).differences(usual, 2)).toBe(0);
  expect(await plugins()).toEqual(["Toon", "Rim", "Outline"]);
  expect(await page.evaluate(() => window.usesUniformBuffers)).toBeUndefined();
});

test.each([
  ["Anime", ["Toon", "Rim", "Outline"]],
  ["Hair strands", ["Hair", "Strands"]],
  ["Fur", ["Fur"]],
  ["Hair cards", ["Hair", "Cards"]],
  ["Line art", ["Toon", "Strokes", "Outline"]],
  ["Dota 2 hero", ["Dota 2"]],
])("there the gallery's scene %s draws, and opens on its plugins", async (title, expected) => {
  await resizeView(page, 64);
  await page.locator("#gallery").getByText(title).dispatchEvent("click");
  expect(covered(await picture())).toBeGreaterThan(1000);
  expect(await plugins()).toEqual(expected);
  expect(await page.getByRole("alert").count()).toBe(0);
  copied.push(await copyCode("Whole scene"));
});

test("a link to a gallery scene brings back its edits and its camera, and a reload does not return to it", async () => {
  await resizeView(page, 160);
  const plain = await picture();
  await type("Rim scale", 9);
  await dragBy(page.locator("#view"), 20, 0);
  const shared = await picture();
  expect(shared.differences(plain, 8)).toBeGreaterThan(100);
  await press(page, "Share");
  await page.getByText("Link copied").waitFor();
  await type("Rim scale", 0);
  await follow(await clipboard());
  expect((await picture()).differences(shared, 2)).toBe(0);
  await type("Rim scale", 5);
  await reload(32);
  expect(await field("Rim scale").inputValue()).toBe("5");
});

test("a hero's textures without a model go on a ball for each set", async () => {
  await resizeView(page, 64);
  const glowing = (set, color) => ({ [`${set}_color.tga`]: flat(color), [`${set}_selfIllumMask.tga`]: flat(255) });
  await open({ ...glowing("axe_body", [255, 0, 0]), ...glowing("axe_blade", [0, 0, 255]) }, "axe_body");
  expect(await page.locator("#parts button").allTextContents()).toEqual(["Whole model", "axe_body", "axe_blade"]);
  const shown = await picture();
  for (const channel of [0, 2]) expect(shown.count((color) => color[channel] > 240)).toBeGreaterThan(200);
  copied.push(await copyCode("Whole scene"));
});

test("all the copied code type-checks", () => {
  expect(copied.length).toBeGreaterThan(14);
  expect(checkTypes(copied.map((code, index) => ({ name: `copy ${index}`, code })))).toEqual([]);
});
