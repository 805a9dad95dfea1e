import { expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/bundles.js";
import { drop, press, resizeView, settle, toPicture } from "../../support/playground.js";
import { avatarFile, clipFile } from "../../support/vrmFiles.js";
import { ballFile, blenderGrooms, cubeObj, flat, hairFile, mtoonBall, stripes } from "./files.js";
import {
  add,
  complaint,
  copied,
  copyCode,
  covered,
  dragBy,
  expectCodeToDraw,
  field,
  open,
  page,
  picture,
  plugins,
  refuse,
  showTab,
  type,
} from "./visit.js";

test("a VRM keeps its MToon, which is editable, in the code and the settings too, and the same on WebGPU", async () => {
  await open({ "Avatar.VRM": mtoonBall });
  expect(await plugins()).toEqual(["MToon"]);
  await field("Shade color factor").fill("#0000ff");
  await drop(field("Shade multiply texture"), { "stripes.png": stripes });
  await page.getByText("stripes.png").waitFor();
  const edited = await picture();
  expect(edited.count(([r, , b]) => b > r + 80)).toBeGreaterThan(500);
  await expectCodeToDraw(edited, { "Avatar.VRM": mtoonBall, "stripes.png": stripes });

  const settings = await copyCode("Settings");
  await press(page, "Reset all");
  expect((await picture()).differences(edited, 8)).toBeGreaterThan(500);
  await open({ "settings.json": settings, "stripes.png": stripes }, "Avatar.VRM");
  expect((await picture()).differences(edited, 2)).toBe(0);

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

test("compressed meshes load without a network", async () => {
  const source = readFileSync(join(root, "node_modules/@pmndrs/assets/models/suzi.glb.js"), "utf8");
  const draco = Buffer.from(/base64,([\w+/=]+)/.exec(source)[1], "base64");
  expect(draco.includes("KHR_draco_mesh_compression")).toBe(true);
  await open({ "suzi.glb": draco });
  const shown = await picture();
  expect(covered(shown)).toBeGreaterThan(4000);
});

test("a hair file hangs from the model it is dropped with, the groom and fur are editable, and the code draws both", async () => {
  const files = { "head.glb": ballFile("head"), "my hair.hair": hairFile() };
  await open(files);
  expect(await plugins()).toEqual(["Hair", "Strands"]);
  const sparse = await picture();
  await showTab("Groom");
  expect(await field("Z up").isChecked()).toBe(true);
  await field("Use count").check();
  await type("Count", 600);
  const full = await picture();
  expect(covered(full)).toBeGreaterThan(covered(sparse) + 200);
  await type("Count", 0.5);
  expect(await complaint()).toContain("Count must be a whole number");
  await settle(page);
  expect(await field("Count").inputValue()).toBe("600");
  await showTab("Shading");
  await press(page, "Strands");
  await type("Self shadow", 2);
  await showTab("Groom");
  for (const form of ["cards", "strands"]) await field("Form").selectOption(form);
  await settle(page);
  expect(await field("Self shadow").inputValue()).toBe("2");

  const chosen = () => page.locator('#parts [aria-pressed="true"]').textContent();
  await page.locator("#view").click({ position: { x: 80, y: 60 } });
  expect(await chosen()).toBe("head");
  await add("Fur");
  await field("Use length").check();
  await field("Tip color").fill("#ff8000");
  const furry = await picture();
  expect(covered(furry)).toBeGreaterThan(covered(full) + 200);
  await page.locator("#view").click({ position: { x: 80, y: 115 } });
  expect(await chosen()).toBe("hair");
  await expectCodeToDraw(furry, files);
});

test("a hero's folder is listed by material, takes another set and repainted files, and the code imports it", async () => {
  const set = (name, color) => ({ [`${name}_color.tga`]: flat(color), [`${name}_selfIllumMask.tga`]: flat(255) });
  const model = { "cube.obj": cubeObj("orb"), "cube.mtl": "newmtl orb\nKd 1 1 1\nmap_Kd C:\\art\\orb_color.tga" };
  const files = { ...model, ...set("orb", [255, 0, 0]), ...set("staff", [0, 0, 255]) };
  const dominant = ({ center }) => center.slice(0, 3).indexOf(Math.max(...center.slice(0, 3)));
  await open(files);
  expect([await plugins(), dominant(await picture())]).toEqual([["Dota 2"], 0]);
  await type("Specular scale", 2.5);
  await showTab("Lighting");
  await type("Light intensity", 1.5);
  await showTab("Textures");
  expect(await page.locator("#textures section dd").allTextContents()).toEqual([
    "orb_color.tga",
    "orb_selfIllumMask.tga",
  ]);
  expect(await page.locator("#textures li").allTextContents()).toEqual(["staff_color.tga", "staff_selfIllumMask.tga"]);
  await field("Set of orb").selectOption("staff");
  expect(dominant(await picture())).toBe(2);

  const repainted = { "staff_color.tga": flat([0, 255, 0]) };
  await open(repainted, "cube.obj");
  const shown = await picture();
  expect(dominant(shown)).toBe(1);
  expect([await field("Specular scale").inputValue(), await field("Light intensity").inputValue()]).toEqual([
    "2.5",
    "1.5",
  ]);
  await expectCodeToDraw(shown, { ...files, ...repainted });
  expect(copied.at(-1)).toContain('ImportDota2TexturesAsync(files, root, { sets: { orb: "staff" } })');
});

test.each(Object.keys(blenderGrooms))("Blender's %s becomes hair", async (name) => {
  await open({ [name]: blenderGrooms[name] });
  expect(await plugins()).toEqual(["Hair", "Strands"]);
  const shown = await picture();
  expect(covered(shown)).toBeGreaterThan(300);
  if (name === "groom.gltf") await expectCodeToDraw(shown, blenderGrooms);
});

test("hair blows in the wind and follows a shake, and a pause returns it to its groom", async () => {
  const groomed = await picture();
  const expectMotion = async () => {
    let changed = 0;
    for (let tries = 0; tries < 30 && changed < 200; tries++) changed = (await picture()).differences(groomed, 8);
    expect(changed).toBeGreaterThanOrEqual(200);
    await page.mouse.up();
    await press(page, "Pause");
    expect((await picture()).differences(groomed, 2)).toBe(0);
  };
  await press(page, "Shake");
  await page.mouse.move(100, 150);
  await page.mouse.down();
  for (const y of [151, 190]) await page.mouse.move(100, y);
  await expectMotion();
  await press(page, "Shake");
  await showTab("Groom");
  await page.locator("#groom").getByLabel("Wind x").fill("10");
  await page.keyboard.press("Enter");
  await press(page, "Play");
  await expectMotion();
  expect(await copyCode("TypeScript")).toContain("new HairMotion(hair, { wind: new Vector3(10, 0, 0) })");
  expect(await refuse({ "hair.usdc": "PXR-USDC" })).toMatch(/^"hair.usdc".*binary USD.*In Blender/);
});

test("an OBJ dropped with a groom is its head", async () => {
  await resizeView(page, 64);
  await open({ "head.obj": cubeObj("scalp"), "long.hair": hairFile() });
  expect(await page.locator("#parts button").allTextContents()).toEqual(["Whole model", "cube", "hair"]);
  await page.getByText('"head.obj" needs "cube.mtl"').waitFor();
  copied.push(await copyCode("Whole scene"));
  await resizeView(page, 160);
});

test("an avatar idles, shows its expressions and plays a dropped clip, and so does the code", async () => {
  const turnsGreen = { materialColorBinds: [{ material: 1, type: "color", targetValue: [0, 1, 0, 1] }] };
  const raised = [0, 0, Math.sin(0.5), Math.cos(0.5)];
  const files = {
    "me.vrm": avatarFile((_, vrm) => (vrm.expressions = { preset: { happy: turnsGreen } })),
    "wave.vrma": clipFile([["leftUpperArm", "rotation", [raised, [0, 0, 0, 1]]]]),
  };
  const clip = () => page.locator("#clips option:checked").textContent();
  await open({ "me.vrm": files["me.vrm"] });
  expect(await clip()).toBe("Idle");
  const idle = await picture();
  await showTab("Avatar");
  await type("Happy", 1);
  const happy = await picture();
  expect(happy.differences(idle, 8)).toBeGreaterThan(10);
  await open({ "wave.vrma": files["wave.vrma"] }, "me.vrm");
  expect(await clip()).toBe("wave");
  const waving = await picture();
  expect(waving.differences(happy, 8)).toBeGreaterThan(10);
  await expectCodeToDraw(waving, files);
  expect(copied.at(-1)).toContain("avatar.expressions.autoBlink = true;\n  avatar.lookAt.target = scene.activeCamera;");
  await field("Animation").selectOption("Idle");
  await press(page, "Pause");
  await settle(page);
  expect(await page.getByRole("alert").count()).toBe(0);
});
