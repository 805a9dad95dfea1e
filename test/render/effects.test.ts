// CharacterEffects: green, unlit bodies side by side on black, seen without perspective.
import { describe, expect, test } from "@jest/globals";
import { inkSetup, isBackground, isInk, isSurface } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const setup = `${inkSetup}
  window.ball = (stage, x, options) =>
    stage.sphere({ diameter: 1.2, segments: 12, material: green(stage), position: [x, 0, 0], ...options });
  /** Two balls that share all that they can. Gives the source, and the arguments that select the right one. */
  window.pair = (stage, kind) => {
    stage.orthographic(2);
    const source = ball(stage, kind === "thin instance" ? 0 : -1);
    if (kind === "thin instance") {
      source.thinInstanceAdd([B.Matrix.Translation(-1, 0, 0), B.Matrix.Translation(1, 0, 0)]);
      return { source, target: [source, 1] };
    }
    const copy = kind === "clone" ? source.clone("copy") : source.createInstance("copy");
    copy.position.x = 1;
    return { source, target: [copy] };
  };
  /** A picture for each set of values, each on top of rest. */
  window.showEach = async (stage, effects, cases) => {
    const rest = effects.parameters.copy();
    const pictures = { before: await stage.capture() };
    for (const name in cases) {
      effects.parameters.assign({ ...rest, ...cases[name] });
      pictures[name] = await stage.capture();
    }
    effects.parameters.assign(rest);
    return { ...pictures, after: await stage.capture() };
  };`;
const { run, runLogged } = useRenderer({ setup });
// 24 pixels to a unit: the balls' centres are at x = 24 and 72, and their radius is 14.4.
const view = { size: 96 };
const isRight = (test) => (color, x) => x >= 48 && test(color);
const isBlue = ([r, g, b]) => b > 128 && r + g < 64;
const isDrawn = (color) => !isBackground(color);
const leftDifferences = (a, b) => a.count((color, x, y) => x < 48 && String(color) !== String(b.at(x, y)));
const encoded = (linear) => 255 * linear ** (1 / 2.2);
const expectColor = (actual, expected) =>
  actual.forEach((value, channel) => expect(Math.abs(value - expected[channel])).toBeLessThanOrEqual(2));

describe.each(backends)("%s", (backend) => {
  test.each(["clone", "instance", "thin instance"])("changes one %s and its ink, and not its twin", async (kind) => {
    const { before, after, ...shown } = await run(
      backend,
      (stage, kind) => {
        const { source, target } = pair(stage, kind);
        outline(stage, source, { width: 3 });
        if (kind === "clone") outline(stage, target[0], { width: 3 });
        const dissolveEdgeWidth = 0;
        return showEach(stage, CM.CharacterEffects.Get(...target), {
          flash: { flash: 0.25, flashColor: B.Color3.Blue() },
          tint: { tint: new B.Color3(1, 0.5, 1) },
          fade: { fade: 0.25 },
          faded: { fade: 1 },
          noise: { dissolve: 0.3, dissolveEdgeWidth },
          sweep: { dissolve: 0.5, dissolveEdgeWidth, dissolveDirection: B.Vector3.Up(), dissolveSpread: 0 },
          glow: { dissolve: 0.3, dissolveEdgeColor: B.Color3.Blue() },
          dissolved: { dissolve: 1 },
          selected: { selectionColor: B.Color3.Blue(), selectionWidth: 4 },
        });
      },
      kind,
      view,
    );
    for (const picture of Object.values(shown)) expect(leftDifferences(picture, before)).toBe(0);
    expect(after.differences(before)).toBe(0);
    const onInk = [72 + 15.9, 48];
    expectColor(shown.flash.at(72, 48), [0, encoded(0.75), encoded(0.25)]);
    expectColor(shown.flash.at(...onInk), [encoded(0.75), 0, encoded(0.25)]);
    expectColor(shown.tint.at(72, 48), [0, encoded(0.5), 0]);
    expectColor(shown.fade.at(72, 48), [0, 0.75 * 255, 0]);
    expectColor(shown.fade.at(...onInk), [0.75 * 255, 0, 0]);
    expect([shown.faded.count(isRight(isDrawn)), shown.dissolved.count(isRight(isDrawn))]).toEqual([0, 0]);

    const surface = before.count(isRight(isSurface));
    expect(Math.abs(shown.noise.count(isRight(isSurface)) / surface - 0.7)).toBeLessThan(0.1);
    expect(shown.sweep.count((color, x, y) => x >= 48 && y > 48 && isDrawn(color))).toBe(0);
    expect(shown.sweep.count(isRight(isSurface)) / surface).toBeCloseTo(0.5, 1);
    expect(shown.glow.count(isBlue)).toBeGreaterThan(5);

    // The line lies outside the ink, and changes no pixel of the character.
    const body = before.count(isRight(isDrawn));
    const radius = (area) => Math.sqrt(area / Math.PI);
    expect(Math.abs(radius(body + shown.selected.count(isBlue)) - radius(body) - 4)).toBeLessThan(0.5);
    expect(before.count((color, x, y) => isDrawn(color) && String(color) !== String(shown.selected.at(x, y)))).toBe(0);
  });

  test("fades to a mix of the solid character and the background, with no inner surface", async () => {
    const { before, fade, faded } = await run(
      backend,
      (stage) => {
        stage.orthographic(2);
        stage.scene.clearColor = new B.Color4(0.2, 0.2, 0.6, 1);
        const root = new B.TransformNode("root", stage.scene);
        const head = ball(stage, 0, { material: stage.material([1, 1, 1], { unlit: true }) });
        const helmet = ball(stage, 0, { diameter: 2 });
        const arm = ball(stage, 0, { position: [0.7, 0, -1] });
        head.parent = helmet.parent = arm.parent = root;
        outline(stage, root, { width: 3 });
        return showEach(stage, CM.CharacterEffects.Get(root), { fade: { fade: 0.5 }, faded: { fade: 1 } });
      },
      null,
      view,
    );
    expect(before.count(isInk)).toBeGreaterThan(400);
    const isOff = (color, x, y) =>
      color.some((value, at) => Math.abs(value - (before.at(x, y)[at] + faded.at(x, y)[at]) / 2) > 2);
    expect(fade.count(isOff)).toBe(0);
  });

  test.each(["fur", "edges", "screen", "hair"])("takes %s along", async (name) => {
    const { before, after, fade, faded, dissolved, selected } = await run(
      backend,
      (stage, name) => {
        const [source] = pair(stage, "clone").target;
        if (name === "fur") CM.CreateFur("coat", { source, length: 0.25, shellCount: 8 });
        else if (name === "hair") {
          stage.sun([0, 1, -1]);
          const albedoTexture = Object.assign(stage.texture([[[255], [255, 255, 255, 0]]]), { hasAlpha: true });
          const blended = { albedoTexture, useAlphaFromAlbedoTexture: true, transparencyMode: 2 };
          new CM.HairPlugin((source.material = stage.material([1, 1, 1], blended)), { model: "toon" });
        } else outline(stage, source, { method: name });
        const cases = { fade: { fade: 0.5 }, faded: { fade: 1 }, dissolved: { dissolve: 1 } };
        return showEach(stage, CM.CharacterEffects.Get(source), {
          ...cases,
          selected: { selectionColor: B.Color3.Blue() },
        });
      },
      name,
      view,
    );
    const light = (picture) =>
      picture.data.reduce((sum, value, at) => sum + (at % 4 < 3 && at % 384 >= 192 ? value : 0), 0);
    expect(Math.abs(light(fade) / light(before) - 0.5)).toBeLessThan(0.08);
    expect([light(faded), light(dissolved), after.differences(before)]).toEqual([0, 0, 0]);
    expect(selected.count(isRight(isBlue))).toBeGreaterThan(100);
  });

  test.each(["clone", "instance"])("takes the shadow and the depth of one %s along", async (kind) => {
    const { before, after, half, faded, mapped, depths } = await run(
      backend,
      async (stage, kind) => {
        const { source, target } = pair(stage, kind);
        const wall = Object.assign(B.CreatePlane("wall", { size: 4 }, stage.scene), {
          material: stage.material([1, 0, 0]),
        });
        wall.position.z = 1.2;
        source.position.y = target[0].position.y = 0.7;
        stage.shadows(stage.sun([0, 1.2, -1]), { normalBias: 0.02 });
        const map = stage.scene.enableDepthRenderer(stage.camera, false, true).getDepthMap();
        const effects = CM.CharacterEffects.Get(...target);
        const sweep = { dissolve: 0.5, dissolveDirection: B.Vector3.Right(), dissolveSpread: 0 };
        const pictures = await showEach(stage, effects, {
          half: sweep,
          faded: { fade: 1 },
          mapped: { dissolve: 0.5, dissolveTexture: stage.texture([[[64]]]) },
        });
        effects.parameters.assign(sweep);
        await stage.settle();
        const texels = await map.readPixels();
        const depthAt = (x) => texels[(texels.length / 96 ** 2) * (65 * 96 + x)];
        return { ...pictures, depths: { twin: depthAt(30), gone: depthAt(66), left: depthAt(78), wall: depthAt(48) } };
      },
      kind,
      view,
    );
    const shadow = (picture) => picture.count(([r], x, y) => x >= 48 && y > 50 && r < 100);
    expect(shadow(before)).toBeGreaterThan(500);
    expect(shadow(half) / shadow(before)).toBeCloseTo(0.5, 1);
    expect([shadow(faded), shadow(mapped), leftDifferences(half, before), after.differences(before)]).toEqual([
      0, 0, 0, 0,
    ]);
    expect(depths.gone).toBe(depths.wall);
    expect(depths.left).toBeCloseTo(depths.twin, 4);
    expect(depths.left).toBeLessThan(depths.wall);
  });

  test.each([false, true])("shows the silhouette only behind walls; in perspective: %s", async (inPerspective) => {
    const { before, occluded, open, selected } = await run(
      backend,
      async (stage, inPerspective) => {
        if (!inPerspective) stage.orthographic(2);
        const body = ball(stage, 0, { diameter: 2 });
        ball(stage, 0, { position: [-0.5, 0, -1] }).parent = body;
        outline(stage, body, { width: 3 });
        const effects = CM.CharacterEffects.Get(body);
        const marks = { occluded: { occludedColor: B.Color3.Blue() }, selected: { selectionColor: B.Color3.Blue() } };
        const { before: open } = await showEach(stage, effects, {});
        const wall = B.CreatePlane("wall", { size: 4 }, stage.scene);
        wall.material = stage.material([1, 1, 1], { unlit: true });
        wall.position.set(2, 0, -2);
        return { ...(await showEach(stage, effects, marks)), open };
      },
      inPerspective,
      { ...view, rightHanded: false },
    );
    expect(leftDifferences(occluded, before)).toBe(0);
    expect(occluded.count(isBlue)).toBe(open.count(isRight(isDrawn)));
    expect(selected.count(isBlue)).toBeGreaterThan(150);
    expect(selected.count(isRight(isBlue))).toBe(0);
  });

  test("tints through a mask, lets inner effects overrule, and reaches meshes that are added later", async () => {
    const { masked, nested } = await run(
      backend,
      async (stage) => {
        stage.orthographic(2);
        const body = Object.assign(B.CreatePlane("body", { size: 2 }, stage.scene), { material: green(stage) });
        const tintMask = stage.texture([[[0], [255]]], { nearest: true });
        CM.CharacterEffects.Get(body).parameters.assign({ tint: new B.Color3(0, 0.25, 0), tintMask });
        const masked = await stage.capture();
        const sword = Object.assign(ball(stage, 0, { position: [0, 0, -1] }), { parent: body });
        CM.CharacterEffects.Get(sword).tint = new B.Color3(0, 0.5, 0);
        Object.assign(CM.CharacterEffects.Get(body), { flash: 0.5, flashColor: B.Color3.Red() });
        return { masked, nested: await stage.capture() };
      },
      null,
      view,
    );
    expectColor(masked.at(36, 48), [0, 255, 0]);
    expectColor(masked.at(60, 48), [0, encoded(0.25), 0]);
    expectColor(nested.center, [encoded(0.5), encoded(0.25), 0]);
  });

  test("costs no draw or shader before use, compiles nothing after prepare, and can be animated", async () => {
    const result = await run(
      backend,
      async (stage) => {
        const [mesh] = pair(stage, "clone").target;
        const state = async () => [await stage.countDraws(), mesh.subMeshes[0].effect.key];
        const plain = await state();
        const effects = CM.CharacterEffects.Get(mesh);
        const unused = await state();
        effects.prepare();
        const prepared = await state();
        const { engine } = stage;
        let compiled = 0;
        const observer = engine.onBeforeShaderCompilationObservable.add(() => compiled++);
        const keys = new Set();
        const color = B.Color3.Blue();
        for (const [name, value] of Object.entries({
          flash: 1,
          fade: 0.5,
          dissolve: 0.5,
          tint: color,
          selectionColor: color,
        })) {
          const rest = effects[name];
          effects[name] = value;
          keys.add((await state())[1]);
          effects[name] = rest;
        }
        observer.remove();
        const rested = await state();
        const animation = new B.Animation("hit", "flash", 1, B.Animation.ANIMATIONTYPE_FLOAT);
        animation.setKeys([0, 1].map((frame) => ({ frame, value: frame })));
        const running = stage.scene.beginDirectAnimation(effects, [animation], 0, 1);
        running.pause();
        running.goToFrame(0.5);
        const animated = await stage.capture();
        effects.dispose();
        return { plain, unused, prepared, compiled, keys: [...keys], rested, animated, disposed: await state() };
      },
      null,
      view,
    );
    expect([result.unused, result.disposed]).toEqual([result.plain, result.plain]);
    expect(result.rested).toEqual([result.plain[0], result.prepared[1]]);
    expect([result.compiled, result.keys]).toEqual([0, [result.prepared[1]]]);
    expectColor(result.animated.at(72, 48), [encoded(0.5), 255, encoded(0.5)]);
  });
});

test("names bad input and its remedy", async () => {
  const { result, logged } = await runLogged("webgl2", async (stage) => {
    const mesh = ball(stage, 0, { material: new B.StandardMaterial("old", stage.scene) });
    const effects = CM.CharacterEffects.Get(mesh);
    const messages = [
      () => CM.CharacterEffects.Get(null),
      () => CM.CharacterEffects.Get(new B.TransformNode("empty", stage.scene)),
      () => CM.CharacterEffects.Get(mesh, 3),
      () => (effects.fade = 2),
      () => (effects.tint = "red"),
    ].map((attempt) => {
      try {
        return void attempt();
      } catch (error) {
        return error.message;
      }
    });
    effects.flash = 1;
    await stage.settle();
    return messages;
  });
  expect(result).toEqual(
    [/needs a mesh/, /"empty" holds no geometry/, /0 thin instances/, /fade must be/, /tint must be a Color3/].map(
      (text) => expect.stringMatching(text),
    ),
  );
  expect(logged).toEqual([expect.stringMatching(/"sphere" has a StandardMaterial.*Give it a PBRMaterial/)]);
});
