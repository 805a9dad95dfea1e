import { describe, expect, test } from "@jest/globals";
import { countGaps, countStrays, isInk, isSurface } from "../support/ink.js";
import { inkAcross, inkCentre, linesSetup, range } from "../support/lines.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: linesSetup });
const hasRed = ([red]) => red > 0;

describe.each(backends)("%s", (backend) => {
  const run = (scene, input, options) => renderer.run(backend, scene, input, options);

  test("each object has its own colour and width, with creases, depth steps and no more, also once saved", async () => {
    const { picture, reloaded } = await run(async (stage) => {
      stage.orthographic(2);
      const options = { method: "screen", creaseAngle: 1 };
      const [upper, lower] = [1, -1].map((y) => window.box(stage, { size: 1.2 }).translate(B.Axis.Y, y));
      window.outline(stage, upper, { ...options, width: 6, innerWidth: 0.5 });
      const tile = Object.assign(B.CreatePlane("tile", { size: 0.5 }), { material: lower.material });
      lower.rotation.y = 0;
      tile.position.z = -1;
      tile.parent = lower;
      window.outline(stage, lower, { ...options, width: 2, color: new B.Color3(1, 0, 1) });
      return { picture: await stage.capture(), reloaded: await stage.captureReloaded() };
    });
    expect(inkAcross(picture, 32, 0, 50)).toBeCloseTo(6, 1);
    expect(inkAcross(picture, 32, 50, 78)).toBeCloseTo(3, 1);
    expect(inkAcross(picture, 96, 0, 128)).toBeCloseTo(4 * 2, 1);
    expect([picture.at(64, 32), picture.at(56, 96)].join(" ")).toBe("255,0,0 255,0,255");
    expect(reloaded.differences(picture)).toBe(0);
  });

  test("regions come from meshes, instances, materials and painted vertex colours", async () => {
    const pictures = await run(
      async (stage) => {
        stage.orthographic(2);
        const root = new B.TransformNode("root");
        const material = window.green(stage, { backFaceCulling: false });
        const tiles = [-1, 0, 1].map((x) =>
          Object.assign(B.CreatePlane("tile"), { material, parent: root, useVertexColors: false }).translate(
            B.Axis.X,
            x,
          ),
        );
        tiles[2].material = window.green(stage, { backFaceCulling: false });
        const [left, right] = [
          [1, 0.2, 0, 1],
          [0, 0.6, 1, 1],
        ];
        tiles[1].setVerticesData("color", [left, right, right, left].flat());
        tiles[0].createInstance("instance").setParent(root).position.set(-2, 0, 0);
        const result = [];
        for (const option of ["isEnabled", "meshBoundaries", "materialBoundaries", "colorBoundaries"]) {
          window.outline(stage, root, { method: "screen", width: 2, [option]: true });
          result.push(await stage.capture());
        }
        return result;
      },
      null,
      { rightHanded: true },
    );
    // The tiles meet at 16, 48 and 80, and the middle one changes colour at 64.
    const lined = (picture) => range(8, 104).filter((x) => isInk(picture.at(x, 64)) && isInk(picture.at(x - 1, 64)));
    expect(pictures.map(lined)).toEqual([[], [16, 48, 80], [80], [48, 64, 80]]);
  });

  const thinLines = { method: "screen", creaseAngle: 0.3, width: 2 };

  test("a grazing floor has no false lines", async () => {
    const floor = await run(
      (stage, options) => {
        const ground = B.CreateGround("floor", { width: 400, height: 400, subdivisions: 40 });
        Object.assign(ground, { material: window.green(stage) }).position.y = -0.05;
        stage.camera.maxZ = 1000;
        window.outline(stage, ground, options);
        return stage.capture();
      },
      thinLines,
      { antialias: true },
    );
    expect(floor.count((color, _, y) => y > 65 && `${color}` !== "0,255,0")).toBe(0);
    expect(floor.count(isInk)).toBeGreaterThanOrEqual(128);
  });

  test("a line keeps its weight and place as it moves", async () => {
    const frames = await run(
      async (stage, options) => {
        stage.orthographic();
        const mesh = Object.assign(B.CreatePlane("card", { size: 2 }), { material: window.green(stage) });
        mesh.rotation.z = 0.2;
        window.outline(stage, mesh, options);
        const frames = [];
        for (let step = 0; step < 4; step++) {
          mesh.position.x = step / 4 / 51.2;
          frames.push(await stage.capture());
        }
        return frames;
      },
      thinLines,
      { antialias: true },
    );
    frames.forEach((frame, step) => {
      for (const y of range(40, 88)) {
        const edge = 64 + step / 4 + 51.2 / Math.cos(0.2) + (y + 0.5 - 64) * Math.tan(0.2);
        expect(Math.abs(inkAcross(frame, y, 90, 128) - 2)).toBeLessThan(0.25);
        expect(Math.abs(inkCentre(frame, y, 90, 128) - edge)).toBeLessThan(0.3);
      }
    });
  });

  test("two cameras, the default pipeline with MSAA, and a resize", async () => {
    const pictures = await run(async (stage) => {
      const { scene, camera } = stage;
      stage.orthographic();
      window.outline(stage, window.box(stage), { method: "screen", creaseAngle: 1 });
      const second = camera.clone("second");
      Object.assign(second, { orthoLeft: -1.25, orthoRight: 1.25, orthoBottom: -1.25, orthoTop: 1.25 });
      camera.viewport = new B.Viewport(0, 0, 0.5, 1);
      second.viewport = new B.Viewport(0.5, 0, 0.5, 1);
      scene.activeCameras = [camera, second];
      const plain = await stage.capture();
      new B.DefaultRenderingPipeline("pipeline", true, scene, [camera, second]).samples = 4;
      const processed = await stage.capture();
      stage.engine.setSize(96, 64);
      return [plain, processed, await stage.capture()];
    });
    for (const picture of pictures) {
      expect(countGaps(picture)).toBe(0);
      for (const x of [0.25 * picture.width, 0.75 * picture.width]) {
        const row = range(x - 8, x + 8).filter((column) => isInk(picture.at(column, picture.height / 2)));
        expect(row).toEqual(range(x - 2, x + 2));
      }
    }
    expect(countStrays(pictures[0], pictures[1])).toBe(0);
  });

  test("a displaced head with unlined eyes under SSAO, after a resize", async () => {
    const { before, lined, hidden, targets } = await run(async (stage) => {
      const { scene } = stage;
      const head = stage.sphere({ material: window.green(stage), diameter: 1.8, segments: 12 });
      window.shift(head.material);
      const material = stage.material([0, 0, 1], { unlit: true });
      const eyes = [0.2, 0.7].map((x) =>
        stage.sphere({ material, diameter: 0.3, segments: 6, position: [x, 0, -0.9] }),
      );
      Object.assign(new B.SSAO2RenderingPipeline("ssao", scene, 1, [stage.camera]), {
        totalStrength: 0,
        samples: 2,
        bypassBlur: true,
      });
      await stage.settle();
      stage.engine.setSize(96, 96);
      const readTargets = async () => {
        const kinds = [B.Constants.PREPASS_DEPTH_TEXTURE_TYPE, B.Constants.PREPASS_NORMAL_TEXTURE_TYPE];
        const { textures } = scene.prePassRenderer.getRenderTarget();
        const read = (kind) => textures[scene.prePassRenderer.getIndex(kind)].readPixels();
        return (await Promise.all(kinds.map(read))).flatMap((data) => [...data]);
      };
      const before = await stage.capture();
      const stock = await readTargets();
      const options = { method: "screen", creaseAngle: 0.6, meshBoundaries: true, width: 3 };
      window.outline(stage, head, options);
      window.outline(stage, eyes[0], { method: "screen", width: 0 });
      const lined = await stage.capture();
      const changed = (await readTargets()).filter((value, index) => value !== stock[index]).length;
      Object.assign(B.CreatePlane("screen", { size: 3 }), { material }).position.z = -2;
      return { before, lined, hidden: await stage.capture(), targets: { changed, values: new Set(stock).size } };
    });
    const isEye = ([, , blue]) => blue > 128;
    expect(lined.count(isSurface)).toBeGreaterThan(1000);
    expect(countGaps(lined)).toBe(0);
    expect(before.count(isEye)).toBeGreaterThan(100);
    expect(lined.count((color, x, y) => hasRed(color) && before.near(x, y, 1, isEye))).toBe(0);
    expect(hidden.count(hasRed)).toBe(0);
    expect(targets.values).toBeGreaterThan(100);
    expect(targets.changed).toBe(0);
  });

  test("lines added later leave the wrapped shadow of a displaced surface as it was", async () => {
    const [before, ...lined] = await run(async (stage) => {
      const head = stage.sphere({ material: window.green(stage), diameter: 1, segments: 6, position: [0.3, 0, 0] });
      window.shift(head.material);
      head.material.shadowDepthWrapper = new B.ShadowDepthWrapper(head.material, stage.scene);
      Object.assign(B.CreatePlane("wall", { size: 6 }), { material: stage.material([0, 0, 1]) }).position.z = 1.5;
      stage.shadows(stage.sun([1.2, 0, -1]), { mapSize: 128, bias: 0.02 });
      const pictures = [await stage.capture()];
      for (const method of ["hull", "edges", "screen"]) {
        window.outline(stage, head, { method });
        pictures.push(await stage.capture());
      }
      return pictures;
    });
    const isShadow = ([, , blue], x) => x < 64 && blue < 64;
    expect(before.count(isShadow)).toBeGreaterThan(400);
    for (const picture of lined) {
      expect(picture.count(isInk)).toBeGreaterThan(300);
      expect(picture.count((color, x, y) => isShadow(color, x) !== isShadow(before.at(x, y), x))).toBe(0);
    }
  });
});
