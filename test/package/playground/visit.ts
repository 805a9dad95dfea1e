// One tab at a phone's width serves all of the playground's tests, which follow one visit in order.
import { afterAll, afterEach, beforeAll, expect } from "@jest/globals";
import { entries } from "../../../scripts/docs/checkTypes.js";
import { bundle } from "../../support/bundles.js";
import {
  drop,
  openTab,
  press,
  resizeView,
  savePicture,
  settle,
  startServer,
  toPicture,
} from "../../support/playground.js";
import { bytesOf } from "./files.js";

export const viewport = { width: 390, height: 640 };

export let server, tab, page;

beforeAll(async () => {
  server = await startServer();
  tab = await openTab(server.origin, viewport);
  page = tab.page;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(server.origin);
  await resizeView(page, 160);
});

afterAll(async () => {
  await tab?.close();
  server?.stop();
});

afterEach(async () => {
  // Only the first scene plays by itself, so that pictures can be compared.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.locator("#shading-tab").dispatchEvent("click");
  expect(tab.problems.splice(0)).toEqual([]);
});

export const picture = () => savePicture(page);
export const covered = (shown) => shown.count((color) => String(color) !== String(shown.at(0, 0)));
export const field = (label) => page.getByLabel(label, { exact: true });
export const plugins = async () => (await settle(page), page.locator("#plugins button:not(#add)").allTextContents());
export const complaint = () => page.getByRole("alert").last().locator("p").textContent();
export const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

export async function type(label, value) {
  await field(label).fill(String(value));
  await field(label).blur();
  await settle(page);
}

export async function open(files, name = Object.keys(files)[0]) {
  await drop(page.locator("#view"), files);
  await settle(page);
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  expect(await page.locator("#model-name").textContent()).toBe(name);
}

export async function add(title) {
  await press(page, "+ Add");
  await press(page, `Add ${title}`);
  await settle(page);
}

export const showTab = (name) => page.getByRole("tab", { name }).dispatchEvent("click");

/** Reloads the page once it has saved its work. */
export async function reload(size = 160) {
  await page.locator('#top[data-saved="true"]').waitFor();
  await page.reload();
  await resizeView(page, size);
  await settle(page);
}

export const follow = (link) =>
  page.evaluate((link) => {
    return new Promise((resolve) => (addEventListener("hashchange", resolve), (location.href = link)));
  }, link);

export async function refuse(files) {
  await drop(page.locator("#view"), files);
  await settle(page);
  return complaint();
}

export async function dragBy(locator, x, y) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  const start = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(start[0] + x, start[1] + y);
  await page.mouse.up();
}

export async function copyCode(format) {
  await settle(page);
  await press(page, "Get code");
  await press(page, format);
  await page.locator("#copy").click();
  await page.getByText("Copied", { exact: true }).waitFor();
  await page.keyboard.press("Escape");
  return clipboard();
}

export const copied = [];

/** Bundles the code for the whole scene as an application would, and runs it in a tab with none of the page's code. */
export async function expectCodeToDraw(expected, files = {}) {
  const code = await copyCode("Whole scene");
  const shading = await copyCode("TypeScript");
  expect(code).toContain(shading.slice(shading.indexOf("/** Call this")));
  copied.push(code, shading);
  const main = `${code}
    import { Engine } from "@babylonjs/core/Engines/engine.js";
    window.draw = async (width, height) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const scene = await createScene(new Engine(canvas, true, { stencil: true }));
      const deadline = Date.now() + 60000;
      for (let ready = 0; ready < 3; ready = scene.isReady() ? ready + 1 : 0) {
        if (Date.now() > deadline) throw new Error("The scene never became ready.");
        await new Promise((resolve) => setTimeout(resolve, 10));
        scene.render();
      }
      scene.render();
      return canvas.toDataURL();
    };`;
  const script = await bundle(main, { loader: "ts", alias: entries });
  const served = { "app.html": '<script src="app.js"></script>', "app.js": script, ...files };
  const app = await page.context().browser().newPage();
  app.on("pageerror", (error) => tab.problems.push(String(error)));
  await app.route("**", async (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    await (served[name] ? route.fulfill({ body: Buffer.from(served[name]) }) : route.abort());
  });
  await app.goto(`${server.origin}/app.html`);
  const url = await app.evaluate(({ width, height }) => window.draw(width, height), { ...expected, data: undefined });
  await app.close();
  expect(toPicture(bytesOf(url)).differences(expected, 2)).toBe(0);
}
