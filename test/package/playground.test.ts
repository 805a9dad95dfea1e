import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkTypes } from "../../scripts/docs/checkTypes.js";
import { bundle, root } from "../support/bundles.js";
import { rowsOf, tgaBytes } from "../support/dota2Files.js";
import { ball, binary, gltf, image, mtoon } from "../support/mtoonFiles.js";
import {
  drop,
  openTab,
  press,
  resizeView,
  savePicture,
  settle,
  startServer,
  toPicture,
} from "../support/playground.js";

// One tab at a phone's width serves all tests, which follow one visit in order.
const viewport = { width: 390, height: 640 };
const oddName = `<b id="odd">"); alert(1); // \${x} \`</script>`;
const bytesOf = (url) => Buffer.from(url.split(",")[1], "base64");
const green = (name) => ({ name, pbrMetallicRoughness: { baseColorFactor: [0.1, 0.5, 0.1, 1], metallicFactor: 0 } });
const avatar = binary(gltf([[ball(), mtoon({}, { color: [0.8, 0.3, 0.3, 1] })]]));
const flat = (texel) => tgaBytes(rowsOf(4, 4, () => texel));
const stripes = bytesOf(image((u) => ((u * 8) % 2 < 1 ? [255, 255, 255] : [0, 0, 255]), 16));

/** A ball whose buffer is a file of its own, under another case and folder than it is dropped with. */
function ballFiles(name) {
  const json = gltf([[ball(), green(name)]]);
  const buffer = bytesOf(json.buffers[0].uri);
  json.buffers[0].uri = "data/My%20Ball.BIN";
  return { "ball.gltf": JSON.stringify(json), "my ball.bin": buffer };
}

/** A .hair file: a ring of straight curves that hang along −z, as in files made with z upward. */
function hairFile(count = 24, points = 4) {
  const header = Buffer.alloc(128);
  header.write("HAIR");
  [count, count * points, 2, points - 1].forEach((value, index) => header.writeUInt32LE(value, 4 + 4 * index));
  const positions = Array.from({ length: count * points }, (_, index) => {
    const angle = (2 * Math.PI * Math.floor(index / points)) / count;
    return [0.3 * Math.cos(angle), 0.3 * Math.sin(angle), -1 - (2 * (index % points)) / (points - 1)];
  });
  return Buffer.concat([header, Buffer.from(new Float32Array(positions.flat()).buffer)]);
}

let server, tab, page;

beforeAll(async () => {
  server = await startServer();
  tab = await openTab(server.origin, viewport);
  page = tab.page;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
});

afterAll(async () => {
  await tab?.close();
  server?.stop();
});

afterEach(async () => {
  await page.locator("#shading-tab").dispatchEvent("click");
  expect(tab.problems.splice(0)).toEqual([]);
});

const picture = () => savePicture(page);
const covered = (shown) => shown.count((color) => String(color) !== String(shown.at(0, 0)));
const field = (label) => page.getByLabel(label, { exact: true });
const plugins = () => page.locator("#plugins button").allTextContents();
const complaint = () => page.getByRole("alert").last().textContent();
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

async function type(label, value) {
  await field(label).fill(String(value));
  await field(label).blur();
}

async function open(files, name = Object.keys(files)[0]) {
  await drop(page.locator("#view"), files);
  await page.locator("#model-name", { hasText: name }).waitFor();
  await settle(page);
}

const follow = (link) =>
  page.evaluate((link) => {
    history.replaceState(null, "", "/");
    return new Promise((resolve) => (addEventListener("hashchange", resolve), (location.href = link)));
  }, link);

async function refuse(files) {
  await drop(page.locator("#view"), files);
  return complaint();
}

async function dragBy(locator, x, y) {
  const box = await locator.boundingBox();
  const start = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(start[0] + x, start[1] + y);
  await page.mouse.up();
}

async function copyCode(format) {
  await press(page, "Get code");
  await press(page, format);
  await page.locator("#copy").click();
  await page.getByText("Copied", { exact: true }).waitFor();
  await page.keyboard.press("Escape");
  return clipboard();
}

const copied = [];

/** Bundles the code for the whole scene as an application would, and runs it in a tab with none of the page's code. */
async function expectCodeToDraw(expected, files = {}) {
  const code = await copyCode("Whole scene");
  const shading = await copyCode("TypeScript");
  expect(code).toContain(shading.slice(shading.indexOf("export function")));
  copied.push(code, shading);
  const main = `${code}
    import { Engine } from "@babylonjs/core/Engines/engine.js";
    window.draw = async (width, height) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const scene = await createScene(new Engine(canvas, true, { stencil: true }));
      for (let ready = 0; ready < 3; ready = scene.isReady() ? ready + 1 : 0) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        scene.render();
      }
      scene.render();
      return canvas.toDataURL();
    };`;
  const alias = {
    "babylon-character-materials": "./plugins/index.ts",
    "babylon-character-materials/loaders": "./plugins/loaders.ts",
  };
  const script = await bundle(main, { loader: "ts", alias });
  const served = { "app.html": '<script src="app.js"></script>', "app.js": script, ...files };
  const app = await page.context().browser().newPage();
  app.on("pageerror", (error) => tab.problems.push(String(error)));
  await app.route("**", async (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    await (served[name] ? route.fulfill({ body: served[name] }) : route.abort());
  });
  await app.goto(`${server.origin}/app.html`);
  const url = await app.evaluate(({ width, height }) => window.draw(width, height), { ...expected, data: undefined });
  await app.close();
  expect(toPicture(bytesOf(url)).differences(expected, 2)).toBe(0);
}

test("npm start opens on the animated character, toon-shaded, rim-lit and outlined", async () => {
  await page.goto(server.origin);
  await resizeView(page, 160);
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
  await page.emulateMedia({ reducedMotion: "reduce" });
});

test("at a phone's width nothing overflows, and the picture stays in sight", async () => {
  await resizeView(page);
  const outside = await page
    .locator("#top button, main button, #gallery button, #panel input")
    .evaluateAll((elements) =>
      elements.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML),
    );
  expect(outside).toEqual([]);
  await page.locator("#card .row").last().scrollIntoViewIfNeeded();
  expect(await page.locator("#view").boundingBox()).toMatchObject({ x: 0, y: expect.closeTo(90, -1), width: 390 });
});

test("a click picks the part under it, and the code draws the edited character", async () => {
  await page.locator("#view").click({ position: { x: 200, y: 52 } });
  expect(await page.locator('#parts [aria-pressed="true"]').textContent()).toBe("hair");
  await resizeView(page, 160);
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
  expect(await complaint()).toContain("bands must be a whole number from 2 to 16");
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
  await field("Add a plugin").selectOption("Matcap");
  await drop(field("Texture"), { "my #1.png": stripes });
  await page.getByText("my #1.png").waitFor();
  await type("Intensity", 0.3);
  await press(page, "Rim");
  await press(page, "Remove Rim");
  expect(await plugins()).toEqual(["Toon", "Matcap", "Outline"]);
  await expectChange();
  await dragBy(page.locator("#light"), -15, 0);
  await expectChange();
  await page.getByRole("tab", { name: "Lighting" }).click();
  await type("Light intensity", 0.3);
  await expectChange();
  const dim = last;
  await field("Environment").selectOption("sunset");
  await expectChange();
  expect(last.center[1]).toBeGreaterThan(dim.center[1] + 8);
  expect(last.at(0, 0)).not.toEqual(dim.at(0, 0));
  await page.getByRole("tab", { name: "Shading" }).click();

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
  await page
    .locator("#plugins button", { hasText: "Matcap" })
    .or(page.locator("#plugins button", { hasText: "Toon" }))
    .first()
    .waitFor();
  expect((await picture()).differences(last, 2)).toBe(0);
});

test("a link brings back the same picture, once the model that it names is dropped", async () => {
  const shared = await picture();
  await press(page, "Share");
  await page.getByText("Link copied").waitFor();
  const link = await clipboard();
  await open({ "other.glb": binary(gltf([[ball(), green("other")]])) });
  expect((await picture()).differences(shared, 8)).toBeGreaterThan(100);
  await follow(link);
  await page.getByText('This look was made for "ball.gltf"').waitFor();
  await open(ballFiles(oddName));
  expect((await picture()).differences(shared, 2)).toBe(0);
});

test("a VRM keeps its MToon, which is editable, in the code too, and the same on WebGPU", async () => {
  await open({ "Avatar.VRM": avatar });
  expect(await plugins()).toEqual(["MToon"]);
  await field("Shade color factor").fill("#0000ff");
  await drop(field("Shade multiply texture"), { "stripes.png": stripes });
  await page.getByText("stripes.png").waitFor();
  const edited = await picture();
  expect(edited.count(([r, , b]) => b > r + 80)).toBeGreaterThan(500);
  await expectCodeToDraw(edited, { "Avatar.VRM": avatar, "stripes.png": stripes });

  await press(page, "WebGPU");
  const other = await picture();
  expect(await page.locator("#view canvas").evaluate((canvas) => !!canvas.getContext("webgpu"))).toBe(true);
  expect(other.interiorDifferences(edited, 3)).toBeLessThan(20);
  await press(page, "WebGL2");
});

test("the split view shows stock Babylon on the left", async () => {
  await press(page, "Compare");
  await settle(page);
  await resizeView(page);
  await page.waitForTimeout(100);
  await settle(page);
  const countShade = async () => toPicture(await page.locator("main").screenshot()).count(([r, , b]) => b > r + 80);
  // The shade lies to the left, and stock Babylon shows this file unlit.
  const hidden = await countShade();
  await dragBy(page.locator("#divider"), -190, 0);
  expect(await countShade()).toBeGreaterThan(4 * hidden + 1000);
  await press(page, "Compare");
  await resizeView(page, 160);
});

test("a hero's textures dress the model, and compressed meshes load without a network", async () => {
  await open({ ...ballFiles("orb"), "orb_color.tga": flat([255, 0, 0]), "orb_selfIllumMask.tga": flat(255) });
  expect(await plugins()).toEqual(["Dota 2"]);
  expect((await picture()).center).toEqual([255, expect.closeTo(0, -2), expect.closeTo(0, -2)]);

  const source = readFileSync(join(root, "node_modules/@pmndrs/assets/models/suzi.glb.js"), "utf8");
  const draco = Buffer.from(/base64,([\w+/=]+)/.exec(source)[1], "base64");
  expect(draco.includes("KHR_draco_mesh_compression")).toBe(true);
  await open({ "suzi.glb": draco });
  const shown = await picture();
  expect(covered(shown)).toBeGreaterThan(4000);
});

test("a hair file hangs from the model it is dropped with, the groom and fur are editable, and the code draws both", async () => {
  const files = { "head.glb": binary(gltf([[ball(), green("head")]])), "my hair.hair": hairFile() };
  await open(files);
  expect(await plugins()).toEqual(["Hair", "Strands"]);
  const sparse = await picture();
  await page.getByRole("tab", { name: "Groom" }).click();
  expect(await field("Z up").isChecked()).toBe(true);
  // In one task, so that the first count, which is large, is never grown.
  await field("Use count").evaluate((toggle) => {
    toggle.click();
    Object.assign(document.querySelector('[aria-label="Count"]'), { value: 600 }).dispatchEvent(new Event("change"));
  });
  const full = await picture();
  expect(covered(full)).toBeGreaterThan(covered(sparse) + 200);
  await type("Count", 0.5);
  expect(await complaint()).toContain("count must be a whole number");
  await settle(page);
  expect(await field("Count").inputValue()).toBe("600");
  await press(page, "Dismiss");

  const chosen = () => page.locator('#parts [aria-pressed="true"]').textContent();
  await page.locator("#view").click({ position: { x: 80, y: 60 } });
  expect(await chosen()).toBe("head");
  await field("Add a plugin").selectOption("Fur");
  await field("Use length").check();
  await field("Tip color").fill("#ff8000");
  const furry = await picture();
  expect(covered(furry)).toBeGreaterThan(covered(full) + 200);
  await page.locator("#view").click({ position: { x: 80, y: 115 } });
  expect(await chosen()).toBe("hair");
  await expectCodeToDraw(furry, files);
});

test("bad files and links get a message that names the cause, and leave the picture", async () => {
  const before = await picture();
  expect(await refuse({ "ball.gltf": ballFiles("x")["ball.gltf"] })).toMatch(/"ball.gltf".*needs "data\/My Ball.BIN"/);
  expect(await refuse({ "cut.glb": avatar.subarray(0, 100) })).toContain('"cut.glb" could not be loaded');
  expect(await refuse({ "cut.hair": hairFile().subarray(0, 200) })).toMatch(
    /^"cut.hair" could not be loaded: the file is truncated/,
  );
  expect(await refuse({ "hero.fbx": "x" })).toContain('"hero.fbx" cannot be opened');
  expect(await refuse({ "look.json": '{ "toon": { "band": 3 } }' })).toContain('unknown option "band"');
  await page.evaluate(() => (location.hash = "setup=eyJtb2Rl"));
  await page.getByText("This link is damaged").waitFor();
  expect((await picture()).differences(before)).toBe(0);
  // Babylon logs some of these as well.
  tab.problems.length = 0;
});

test.each([
  ["Hair strands", ["Hair", "Strands"]],
  ["Fur", ["Fur"]],
  ["Hair cards", ["Hair", "Cards"]],
  ["Line art", ["Toon", "Strokes", "Outline"]],
  ["Dota 2 hero", ["Dota 2"]],
])("the gallery's scene %s opens on its plugins", async (title, expected) => {
  await resizeView(page, 64);
  await page.locator("#gallery").getByText(title).dispatchEvent("click");
  expect(covered(await picture())).toBeGreaterThan(1000);
  expect(await plugins()).toEqual(expected);
  expect(await page.getByRole("alert").count()).toBe(0);
  copied.push(await copyCode("Whole scene"));
});

test("a link to a gallery scene brings back its edits and its camera", async () => {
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
  expect(copied).toHaveLength(14);
  expect(checkTypes(copied.map((code, index) => ({ name: `copy ${index}`, code })))).toEqual([]);
});
