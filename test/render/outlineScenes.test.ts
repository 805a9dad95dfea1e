import { describe, expect, test } from "@jest/globals";
import { countGaps, countStrays, inkSetup, isInk, isSurface } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: inkSetup });

function expectOutlined(picture) {
  expect(picture.count(isSurface)).toBeGreaterThan(200);
  expect(countGaps(picture)).toBe(0);
}

describe.each(backends)("%s", (backend) => {
  const run = (scene, input, options) => renderer.run(backend, scene, input, options);

  test.each([false, true])(
    "the hull stays behind when mirrored, two-sided or reflected (right-handed: %p)",
    async (rightHanded) => {
      const scene = async (stage) => {
        const mesh = stage.sphere({ material: window.green(stage), segments: 12 });
        window.outline(stage, mesh);
        const pictures = [await stage.capture()];
        mesh.scaling.x = -1;
        pictures.push(await stage.capture());
        mesh.material.backFaceCulling = false;
        pictures.push(await stage.capture());
        mesh.material.backFaceCulling = true;
        const mirror = new B.MirrorTexture("mirror", 128, stage.scene);
        Object.assign(mirror, { mirrorPlane: new B.Plane(1, 0, 0, -1.3), renderList: [mesh] });
        stage.scene.customRenderTargets.push(mirror);
        stage.camera.target = new B.Vector3(2.6, 0, 0);
        await stage.settle();
        const encodedPixels = B.EncodeArrayBufferToBase64(await mirror.readPixels());
        return [...pictures, { width: 128, height: 128, encodedPixels }];
      };
      for (const picture of await run(scene, null, { rightHanded })) {
        expect(picture.center).toEqual([0, 255, 0]);
        expectOutlined(picture);
      }
    },
  );

  test("a skinned, morphed pose has the outline of that pose baked", async () => {
    const { posed, baked } = await run(async (stage) => {
      const limb = stage.bentCylinder({ material: window.green(stage) });
      window.outline(stage, limb);
      const posed = await stage.capture();
      window.outline(stage, stage.bakePose(limb));
      limb.dispose();
      return { posed, baked: await stage.capture() };
    });
    expectOutlined(posed);
    expect(countStrays(posed, baked)).toBe(0);
  });

  test("instances and thin instances take one extra draw a submesh, or their own outlines", async () => {
    const result = await run(async (stage) => {
      stage.orthographic(2);
      const material = window.green(stage);
      const [source, thin] = [1, 0].map((y) =>
        stage.sphere({ material, diameter: 0.7, segments: 8, position: [-1.5, y, 0] }),
      );
      const instances = [1, 2, 3].map((x) =>
        Object.assign(source.createInstance("instance"), { position: new B.Vector3(x - 1.5, 1, 0) }),
      );
      instances[2].scaling.x = -1;
      for (const x of [0, 1, 2]) thin.thinInstanceAdd(B.Matrix.Translation(x, 0, 0));
      const bare = await stage.countDraws();
      for (const mesh of [source, thin]) window.outline(stage, mesh, { width: 3 });
      const all = { bare, draws: await stage.countDraws(), picture: await stage.capture() };
      CM.ToonOutlineRenderer.Get(stage.scene).removeMesh(source);
      window.outline(stage, instances[0], { width: 3, color: B.Color3.Blue() });
      window.outline(stage, instances[2], { width: 3 });
      return { ...all, mixed: await stage.capture() };
    });
    expect(result.draws).toBe(2 * result.bare);
    expectOutlined(result.picture);
    const above = (picture, x, y) => picture.at(64 + 32 * x, 64 - 32 * (y + 0.35) - 1.5).join();
    expect([-1.5, -0.5, 0.5].map((x) => above(result.picture, x, 0))).toEqual(Array(3).fill("255,0,0"));
    expect([-1.5, -0.5, 0.5, 1.5].map((x) => above(result.mixed, x, 1))).toEqual([
      "0,0,0",
      "0,0,255",
      "0,0,0",
      "255,0,0",
    ]);
  });

  test("clip planes and cut-outs cut the line too", async () => {
    const { clipped, cut } = await run(async (stage) => {
      stage.orthographic();
      const mesh = stage.sphere({ material: window.green(stage), segments: 12 });
      window.outline(stage, mesh);
      await stage.settle();
      stage.scene.clipPlane = new B.Plane(0, 1, 0, 0);
      const clipped = await stage.capture();
      stage.scene.clipPlane = null;
      const albedoTexture = Object.assign(stage.texture([[[255, 255, 255, 0]], [[255]]], { nearest: true }), {
        hasAlpha: true,
      });
      Object.assign(mesh.material, { albedoTexture, transparencyMode: B.Material.MATERIAL_ALPHATEST });
      return { clipped, cut: await stage.capture() };
    });
    for (const picture of [clipped, cut]) {
      expect(picture.count((color, _, y) => y < 63 && isInk(color))).toBe(0);
      expect(picture.count(isInk)).toBeGreaterThan(500);
    }
  });

  test.each(["alpha", "visibility"])("the hull does not show through a surface with %s 0.4", async (property) => {
    const { bare, outlined } = await run(async (stage, property) => {
      stage.scene.clearColor.set(0, 0, 1, 1);
      const mesh = stage.sphere({ material: window.green(stage), segments: 12 });
      (property === "alpha" ? mesh.material : mesh)[property] = 0.4;
      const bare = await stage.capture();
      window.outline(stage, mesh);
      return { bare, outlined: await stage.capture() };
    }, property);
    expect(bare.count((color, x, y) => color[1] > 0 && `${color}` !== `${outlined.at(x, y)}`)).toBe(0);
    expect(outlined.count((color) => `${color}` === "102,0,153")).toBeGreaterThan(800);
  });

  test("overlaps: any order, silhouette only, depth offset, and translucent things in front", async () => {
    const pictures = await run(async (stage) => {
      stage.orthographic(2);
      const root = new B.TransformNode("root", stage.scene);
      const places = [
        [-0.5, 0, -1],
        [0.5, 0, 1],
      ];
      const balls = places.map((position) =>
        Object.assign(stage.sphere({ material: window.green(stage), segments: 12, position }), { parent: root }),
      );
      const line = window.outline(stage, root);
      const result = { first: await stage.capture() };
      [balls[0].position, balls[1].position] = [balls[1].position, balls[0].position];
      result.second = await stage.capture();
      line.silhouetteOnly = true;
      result.silhouette = await stage.capture();
      Object.assign(line, { silhouetteOnly: false, depthOffset: 3 });
      result.offset = await stage.capture();
      for (const ball of balls) window.outline(stage, ball, { silhouetteOnly: true });
      result.apart = await stage.capture();
      const veil = B.CreatePlane("veil", { size: 5 }, stage.scene);
      Object.assign(veil, {
        position: new B.Vector3(0, 0, -3),
        material: stage.material([0, 0, 1], { unlit: true, alpha: 0.6 }),
      });
      return { ...result, veiled: await stage.capture() };
    });
    const between = (name) => pictures[name].at(64 + 16 + 2, 64).join();
    expect(pictures.second.differences(pictures.first)).toBe(0);
    expect(["first", "silhouette", "offset", "apart", "veiled"].map(between)).toEqual([
      "255,0,0",
      "0,255,0",
      "0,255,0",
      "255,0,0",
      "102,0,153",
    ]);
    expectOutlined(pictures.silhouette);
    expectOutlined(pictures.offset);
  });

  test("other materials, later changes of material or geometry, freezing, and removal", async () => {
    const { bare, outlined, removed } = await run(async (stage) => {
      const mesh = stage.sphere({ material: window.green(stage), segments: 8 });
      const bare = await stage.capture();
      const original = { material: mesh.material, data: B.VertexData.ExtractFromMesh(mesh) };
      const line = window.outline(stage, mesh, { isEnabled: false });
      mesh.material.freeze();
      await stage.settle();
      line.isEnabled = true;
      const outlined = [await stage.capture()];
      const standard = Object.assign(new B.StandardMaterial("standard", stage.scene), {
        emissiveColor: B.Color3.Green(),
      });
      mesh.material = standard;
      outlined.push(await stage.capture());
      B.CreateBoxVertexData({ size: 1.2 }).applyToMesh(mesh);
      mesh.rotation.set(0.5, 0.7, 0);
      mesh.material = Object.assign(new B.MultiMaterial("multi", stage.scene), {
        subMaterials: [standard, window.green(stage)],
      });
      mesh.subMeshes = [];
      for (const index of [0, 1]) B.SubMesh.CreateFromIndices(index, 18 * index, 18, mesh);
      outlined.push(await stage.capture());
      CM.ToonOutlineRenderer.Get(stage.scene).removeMesh(mesh);
      original.data.applyToMesh(Object.assign(mesh, { material: original.material, rotation: B.Vector3.Zero() }));
      return { bare, outlined, removed: await stage.capture() };
    });
    outlined.forEach(expectOutlined);
    expect(removed.differences(bare)).toBe(0);
  });

  test("lines follow another plugin's displacement, through a pre-pass with SSAO, glow and a resize", async () => {
    const picture = await run(async (stage) => {
      class Shift extends B.MaterialPluginBase {
        constructor(material) {
          super(material, "Shift", 200, { SHIFT_POSITION: true }, true, true);
        }
        isCompatible() {
          return true;
        }
        getCustomCode(type) {
          return type === "vertex" ? { CUSTOM_VERTEX_UPDATE_POSITION: "positionUpdated.x += 0.8;" } : null;
        }
      }
      const mesh = stage.sphere({ material: window.green(stage), diameter: 1, segments: 8 });
      new Shift(mesh.material);
      window.outline(stage, mesh);
      Object.assign(new B.SSAO2RenderingPipeline("ssao", stage.scene, 1, [stage.camera]), {
        totalStrength: 0,
        samples: 2,
        bypassBlur: true,
      });
      new B.GlowLayer("glow", stage.scene, { blurKernelSize: 4 });
      await stage.settle();
      stage.engine.setSize(96, 96);
      return stage.capture();
    });
    expectOutlined(picture);
    expect(picture.center).toEqual([0, 0, 0]);
  });
});
