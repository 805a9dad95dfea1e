import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import { ballFiles, drop, openTab, startServer, toPicture } from "../support/playground.js";

let server, tab;

beforeAll(async () => {
  server = await startServer();
  tab = await openTab(server.origin, { width: 400, height: 400 });
});

afterAll(async () => {
  await tab?.close();
  server?.stop();
});

afterEach(() => expect(tab.problems.splice(0)).toEqual([]));

const shot = async () => toPicture(await tab.page.screenshot());

test("npm start opens on a moving character", async () => {
  await tab.page.goto(server.origin);
  await tab.page.getByText("Drop a glTF file here.").waitFor({ timeout: 90_000 });
  const first = await shot();
  expect(first.count((color) => String(color) !== String(first.at(0, 0)))).toBeGreaterThan(10_000);
  await tab.page.waitForTimeout(500);
  expect((await shot()).differences(first, 16)).toBeGreaterThan(100);
});

test("a dropped glTF gets flat tones, a rim and an outline", async () => {
  await drop(tab.page.locator("canvas"), ballFiles());
  await tab.page.getByText("ball.gltf").waitFor();
  await tab.page.waitForTimeout(4000);
  const picture = await shot();
  const greens = Array.from({ length: 400 }, (_, x) => picture.at(x, 200))
    .filter(([r, g, b]) => g > r && g > b)
    .map(([, g]) => g);
  const middle = picture.center[1];
  expect(greens.filter((g) => Math.abs(g - middle) < 3).length).toBeGreaterThan(greens.length / 3);
  expect(Math.max(...greens)).toBeGreaterThan(middle + 8);
  expect(Math.min(...greens.slice(0, 2), ...greens.slice(-2))).toBeLessThan(middle * 0.7);
});
