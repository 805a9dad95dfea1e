import { describe, expect, test } from "@jest/globals";
import { afterDrop, afterGallery, afterLink, isWaiting } from "../../playground/document/afterDrop.js";
import { History } from "../../playground/document/history.js";
import { readSettings } from "../../playground/document/settingsFile.js";
import { defaultSetup, fromHash, saveSetup, toHash } from "../../playground/document/setup.js";
import { withSetup } from "../../playground/document/work.js";

const file = (path, contents = "x") => ({ path, file: new File([contents], path.split("/").at(-1)) });
const files = (...paths) => paths.map((path) => file(path));
const pathsOf = (list) => list.map(({ path }) => path);
const edits = [{ part: "coat", feature: "matcap", presence: "added", options: { texture: "my%20cap.png" } }];
const work = (model, paths = [], setup = {}) => ({
  files: files(...paths),
  images: [],
  setup: { ...defaultSetup, model, ...setup },
});
const gallery = work("anime");

describe("the history", () => {
  const step = (animation) => withSetup(gallery, { animation });
  const numbers = (history) => history.steps.map(({ setup }) => setup.animation);

  test("makes one step of a gesture, and none of a change that changes nothing", () => {
    const history = new History([step(0)]);
    for (const [number, gesture] of [[1, "a"], [2, "a"], [2, "b"], [3, "b"], [4], [5]])
      history.push(step(number), gesture);
    expect(numbers(history)).toEqual([0, 2, 3, 4, 5]);
  });

  test("keeps each model's latest step, however long another is worked on", () => {
    const history = new History([work("fur"), work("fur", [], { edits })]);
    for (let number = 0; number < 300; number++) history.push(step(number));
    expect([history.steps.length, afterGallery("fur", history.past).setup.edits]).toEqual([200, edits]);
  });

  test("drops what was undone at the next change, even of the same control", () => {
    const history = new History([step(0), step(1)]);
    history.push(step(2), "a");
    history.move(-1);
    expect(history.peek(1).setup.animation).toBe(2);
    history.push(step(3), "a");
    expect(numbers(history)).toEqual([0, 1, 3]);
  });
});

describe("work comes back", () => {
  const knight = work("Knight.glb", ["Knight.glb", "Walk.vrma"], { edits });

  test("with its gallery tile", () => {
    const edited = work("fur", [], { edits });
    expect(afterGallery("fur", [gallery, edited])).toBe(edited);
    expect(afterGallery("lines", [gallery, edited]).setup).toEqual({ model: "lines" });
  });

  test.each(["Knight.glb", "Knight (1).glb", "knight - Copy (2).GLB", "Knight copy 2.glb"])("with %s", (name) => {
    const { draft } = afterDrop(files(name), undefined, [gallery, knight]);
    expect(draft.setup).toMatchObject({ model: name, edits });
    expect(pathsOf(draft.files)).toEqual([name, "Walk.vrma"]);
  });

  test("but not with another model", () => {
    expect(afterDrop(files("Knight2.glb"), undefined, [knight]).draft.setup).toEqual({ model: "Knight2.glb" });
  });
});

describe("a link", () => {
  const shared = { ...defaultSetup, model: "Ritter ä.glb", edits, lighting: { lightIntensity: 1 } };

  test("holds the whole setup", () => expect(fromHash(toHash(shared))).toEqual(shared));

  test("is refused when damaged or too new", () => {
    expect(() => fromHash(toHash(shared).slice(0, 60))).toThrow("This link is damaged");
    expect(() => fromHash(`#setup=${btoa('{"playground":3}')}`)).toThrow("newer version");
  });

  test("waits for its model, and takes the images that come with it", () => {
    const waiting = afterLink(shared, [gallery]);
    expect(isWaiting(waiting)).toBe(true);
    const { draft, notes } = afterDrop(files("Ritter ä (1).glb", "My Cap.png", "other.png"), undefined, [waiting]);
    expect(draft.setup).toEqual({ ...shared, model: "Ritter ä (1).glb" });
    expect([pathsOf(draft.images), notes]).toEqual([["My Cap.png"], []]);
  });

  test("says so when it is given another model", () => {
    const { draft, notes } = afterDrop(files("Fox.glb"), undefined, [afterLink(shared, [])]);
    expect(draft.setup.edits).toEqual(edits);
    expect(notes).toEqual([expect.stringContaining('made for "Ritter ä.glb"')]);
  });

  test("takes the files of a model that was open before", () => {
    const earlier = work("Ritter ä.glb", ["Ritter ä.glb"]);
    expect(afterLink(shared, [gallery, earlier]).files).toBe(earlier.files);
  });
});

describe("a drop", () => {
  const look = { name: "look.json", look: { matcap: { texture: "caps/gold.png" } } };

  test("of a look with its model and images uses all three", () => {
    const { draft } = afterDrop(files("a.glb", "gold.png"), look, [gallery]);
    expect(draft.setup).toEqual({ model: "a.glb", preset: null, look: look.look });
    expect(pathsOf(draft.images)).toEqual(["gold.png"]);
  });

  test("of an image fills the slots that name it", () => {
    const { draft } = afterDrop(files("my cap.png"), undefined, [work("anime", [], { edits })]);
    expect(pathsOf(draft.images)).toEqual(["my cap.png"]);
  });

  test("of repainted textures replaces them in their folders, and keeps the setup", () => {
    const paths = ["ogre/ogre.fbx", "ogre/materials/arms_color.tga", "ogre/materials/arms_rimMask.tga"];
    const hero = work("ogre.fbx", paths, { edits, preset: "hero", lighting: { lightIntensity: 1 } });
    const [repainted, added] = files("Arms_Color.tga", "arms_normal.tga");
    const { draft } = afterDrop([repainted, added], undefined, [hero]);
    expect(pathsOf(draft.files)).toEqual([...paths, "arms_normal.tga"]);
    expect(draft.files[1].file).toBe(repainted.file);
    expect(draft.setup).toEqual(hero.setup);
  });

  test("of a clip has it played", () => {
    const { draft } = afterDrop(files("Walk.vrma"), undefined, [work("a.vrm", ["a.vrm"], { frame: 3 })]);
    expect(pathsOf(draft.files)).toEqual(["a.vrm", "Walk.vrma"]);
    expect(Object.keys(draft.setup)).not.toContain("animation");
  });

  test.each([
    ["Walk.vrma", "needs an avatar"],
    ["skin.png", "Drop an image on a texture slot"],
    ["scene.blend", "cannot be opened"],
  ])("of %s alone is refused by name", (name, remedy) => {
    expect(() => afterDrop(files(name), undefined, [gallery])).toThrow(new RegExp(`"${name}".*${remedy}`));
  });

  test("names what it left unused", () => {
    expect(afterDrop(files("gold.png", "notes.txt"), look, [gallery]).notes).toEqual(['Not used: "notes.txt".']);
  });
});

describe("a JSON file", () => {
  const text = JSON.stringify({ toon: { bands: 3 } }, null, 2);

  test.each([
    ["a byte order mark", `\uFEFF${text}`],
    ["Windows line ends", text.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("is read with %s", async (_, contents) => {
    expect((await readSettings(file("a.json", contents))).look).toEqual({ toon: { bands: 3 } });
  });

  test("may hold all settings", async () => {
    const setup = { ...defaultSetup, model: "a.vrm", edits };
    expect((await readSettings(file("a.json", JSON.stringify(saveSetup(setup))))).setup).toEqual(setup);
  });

  test.each([
    ["{}", "holds no settings"],
    ['{ "format": 1, "parts": [] }', "holds no settings"],
    ["[1]", "is not a look"],
    ['{ "name": "my-app" }', "is not a look"],
    [text.slice(0, 20), "is damaged or cut short"],
    ['{ "playground": 2, "view": 1 }', "is damaged or cut short"],
  ])("of %s is refused by name", async (contents, problem) => {
    await expect(readSettings(file("my.json", contents))).rejects.toThrow(`"my.json" ${problem}`);
  });
});
