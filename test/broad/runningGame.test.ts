// Lines and fur on meshes that change, and among other things that blend.
import { describe, expect, test } from "@jest/globals";
import { countGaps, inkSetup, isInk, isSurface } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const setup = `${inkSetup}
  window.styles = {
    hull: (stage, mesh) => outline(stage, mesh),
    edges: (stage, mesh) => outline(stage, mesh, { method: "edges" }),
    screen: (stage, mesh) => outline(stage, mesh, { method: "screen" }),
    fur: (stage, mesh, options) => CM.CreateFur("coat", { source: mesh, length: 0.25, shellCount: 8, ...options }),
  };
  window.greenBox = (stage, options) => {
    const box = Object.assign(B.CreateBox("box", { size: 1.4, ...options }, stage.scene), { material: green(stage) });
    box.rotation.set(0.5, 0.7, 0);
    return box;
  };
  /** Captures what build makes, and removes it again. */
  window.alone = async (stage, build) => {
    const meshes = [await build()].flat();
    const picture = await stage.capture();
    for (const mesh of meshes) mesh.dispose();
    return picture;
  };`;
const { run } = useRenderer({ setup });
const small = { size: 64 };

describe.each(backends)("%s", (backend) => {
  test.each(["hull", "edges", "screen", "fur"])("%s follows vertices that are rewritten", async (name) => {
    const { built, updated, replaced } = await run(
      backend,
      async (stage, name) => {
        const turn = B.Matrix.Scaling(1.2, 0.7, 1).multiply(B.Matrix.RotationYawPitchRoll(2, 1, 0.5));
        const target = B.CreateBoxVertexData({ size: 1.4 }).transform(turn);
        const styled = async (change) => {
          const box = greenBox(stage, { updatable: true });
          styles[name](stage, box);
          await stage.settle();
          await change(box);
          return box;
        };
        const write = (box, method) => {
          box[method]("position", target.positions.slice());
          box[method]("normal", target.normals.slice());
        };
        const built = await alone(stage, () => styled((box) => target.applyToMesh(box.makeGeometryUnique())));
        const updated = await alone(stage, () => styled((box) => write(box, "updateVerticesData")));
        const replaced = await alone(stage, () =>
          styled((box) => stage.scene.onBeforeRenderObservable.add(() => write(box, "setVerticesData"))),
        );
        return { built, updated, replaced };
      },
      name,
      small,
    );
    if (name !== "fur") expect(countGaps(built)).toBe(0);
    expect(built.count(isSurface)).toBeGreaterThan(400);
    expect([updated.differences(built, 2), replaced.differences(built, 2)]).toEqual([0, 0]);
  });

  test.each(["hull", "edges", "fur"])("%s is the same when the CPU skins the mesh", async (name) => {
    const [gpu, cpu] = await run(
      backend,
      async (stage, name) => {
        const pictures = [];
        for (const isOnGpu of [true, false]) {
          const build = () => {
            const mesh = stage.bentCylinder({ morph: 0, material: green(stage) });
            mesh.morphTargetManager = null;
            mesh.computeBonesUsingShaders = isOnGpu;
            styles[name](stage, mesh);
            return mesh;
          };
          pictures.push(await alone(stage, build));
        }
        return pictures;
      },
      name,
      small,
    );
    expect(gpu.count(isSurface)).toBeGreaterThan(200);
    expect(cpu.differences(gpu, 24)).toBeLessThan(8);
  });

  test("edge lines follow morph targets that are kept in attributes", async () => {
    const [inTexture, inAttributes] = await run(
      backend,
      async (stage) => {
        const build = (useTextureToStoreTargets) => {
          const box = greenBox(stage);
          box.morphTargetManager = Object.assign(new B.MorphTargetManager(stage.scene), { useTextureToStoreTargets });
          const target = new B.MorphTarget("tall", 0.2, stage.scene);
          target.setPositions(box.getVerticesData("position").map((value, at) => (at % 3 === 1 ? 1.6 * value : value)));
          box.morphTargetManager.addTarget(target);
          box.morphTargetManager.synchronize();
          styles.edges(stage, box);
          return stage.settle().then(() => ((target.influence = 0.7), box));
        };
        return [await alone(stage, () => build(true)), await alone(stage, () => build(false))];
      },
      null,
      small,
    );
    expect(countGaps(inTexture)).toBe(0);
    expect(inAttributes.differences(inTexture, 2)).toBe(0);
  });

  test.each(["hull", "fur"])(
    "an instance keeps its own %s at a level of detail, and a removed level loses it",
    async (name) => {
      const { near, far, removed, bare } = await run(
        backend,
        async (stage, name) => {
          const [source, level] = [greenBox(stage), greenBox(stage)];
          const instance = source.createInstance("instance");
          source.isVisible = level.isVisible = false;
          styles[name](stage, instance);
          const near = await stage.capture();
          source.addLODLevel(1, Object.assign(level, { isVisible: true }));
          const far = await stage.capture();
          instance.dispose();
          styles[name](stage, source);
          await stage.settle();
          source.removeLODLevel(level);
          const removed = await stage.capture();
          level.dispose();
          return { near, far, removed, bare: await alone(stage, () => greenBox(stage)) };
        },
        name,
        small,
      );
      expect(near.differences(bare, 24)).toBeGreaterThan(100);
      expect([far.differences(near, 2), removed.differences(bare)]).toEqual([0, 0]);
    },
  );

  test("two-sided shapes and sheets get a line and no flood, and a masked hull draws nothing", async () => {
    const result = await run(
      backend,
      async (stage) => {
        const lined = (make, options) =>
          alone(stage, () => {
            const mesh = make();
            outline(stage, mesh, options);
            return mesh;
          });
        const sheet = (turn, options, properties) => () => {
          const plane = B.CreatePlane("sheet", { size: 1.6, ...options }, stage.scene);
          plane.rotation.y = turn + 0.3;
          return Object.assign(plane, { material: green(stage, properties) });
        };
        return {
          box: await lined(() => greenBox(stage)),
          doubleBox: await lined(() => greenBox(stage, { sideOrientation: B.Mesh.DOUBLESIDE })),
          behind: await lined(sheet(Math.PI)),
          sheets: [
            await lined(sheet(0)),
            await lined(sheet(Math.PI, { sideOrientation: B.Mesh.DOUBLESIDE })),
            await lined(sheet(Math.PI, {}, { backFaceCulling: false })),
          ],
          masked: await lined(
            () => {
              const bowl = stage.sphere({ slice: 0.5, material: green(stage) });
              bowl.rotation.x = Math.PI / 2;
              return bowl;
            },
            { widthTexture: stage.texture([[[0]]]) },
          ),
        };
      },
      null,
      small,
    );
    expect(result.doubleBox.differences(result.box)).toBe(0);
    expect([result.behind.count(isInk), result.masked.count(isInk)]).toEqual([0, 0]);
    for (const sheet of result.sheets) {
      expect(countGaps(sheet)).toBe(0);
      expect(sheet.count(isSurface)).toBeGreaterThan(600);
    }
  });

  test("a translucent mesh keeps its hull outside it in a target without a stencil buffer", async () => {
    const [canvas, target] = await run(
      backend,
      async (stage) => {
        outline(stage, stage.sphere({ material: green(stage, { alpha: 0.7 }) }));
        const canvas = await stage.capture();
        const target = new B.RenderTargetTexture("screenshot", 64, stage.scene);
        stage.camera.outputRenderTarget = target;
        await stage.settle();
        for (let frame = 0; frame < 3; frame++) await stage.settle();
        const pixels = await target.readPixels();
        return [canvas, stage.readCanvas(await createImageBitmap(new ImageData(new Uint8ClampedArray(pixels), 64)))];
      },
      null,
      small,
    );
    expect(target.center).toEqual(canvas.center);
    expect(Math.abs(target.count(isInk) / canvas.count(isInk) - 1)).toBeLessThan(0.05);
  });

  test("silhouette groups stay apart however many outlines came and went, and tinted lines take instance colours", async () => {
    const { groups, tinted } = await run(
      backend,
      async (stage) => {
        const back = stage.sphere({ material: green(stage) });
        const front = stage.sphere({ material: green(stage), diameter: 0.4, position: [0, 0, -1.6] });
        outline(stage, back, { silhouetteOnly: true });
        for (let count = 0; count < 7; count++) outline(stage, front, { silhouetteOnly: true });
        const groups = await alone(stage, () => [back, front]);
        const source = stage.sphere({ material: stage.material([1, 1, 1], { unlit: true }) });
        source.registerInstancedBuffer("instanceColor", 4);
        source.isVisible = false;
        source.createInstance("blue").instancedBuffers.instanceColor = new B.Color4(0, 0, 1, 1);
        outline(stage, source, { albedoMix: 1, albedoFromVertices: true });
        return { groups, tinted: await stage.capture() };
      },
      null,
      small,
    );
    // The small ball lies wholly within the large one's silhouette.
    expect(groups.count((color, x, y) => isInk(color) && Math.hypot(x - 32, y - 32) < 14)).toBeGreaterThan(100);
    expect(tinted.count(([r, , b]) => b > 60 && b < 128 && !r)).toBeGreaterThan(300);
    expect(tinted.count(([r]) => r > 0)).toBe(0);
  });

  test("fur ignores where it was made, a teleport and a bad vertex, and becomes the skin as it gets short", async () => {
    const result = await run(
      backend,
      async (stage) => {
        stage.sun([1, 1, -1]);
        stage.scene.useConstantAnimationDeltaTime = true;
        const furry = (change, options) =>
          alone(stage, async () => {
            const ball = stage.sphere({ segments: 8, material: stage.material([0.8, 0.4, 0.2]) });
            await change(ball, () => styles.fur(stage, ball, options));
            return ball;
          });
        const moved = (isDrawnFirst) => async (ball, grow) => {
          ball.position.x = -5;
          ball.alwaysSelectAsActiveMesh = true;
          grow();
          if (isDrawnFirst) await stage.settle();
          ball.position.x = 0;
        };
        const spoilt = (ball, grow) => {
          ball.setVerticesData("position", ball.getVerticesData("position").with(3 * 100, NaN));
          ball.alwaysSelectAsActiveMesh = true;
          grow();
        };
        return {
          still: await furry((_, grow) => grow()),
          placed: await furry(moved(false)),
          teleported: await furry(moved(true)),
          spoilt: await furry(spoilt),
          bare: await furry(() => {}),
          short: await furry((_, grow) => grow(), { length: 1e-4 }),
        };
      },
      null,
      small,
    );
    const { still, bare } = result;
    expect([result.placed.differences(still, 2), result.teleported.differences(still, 2)]).toEqual([0, 0]);
    expect(result.spoilt.differences(bare, 8)).toBeGreaterThan(0.8 * still.differences(bare, 8));
    expect(result.short.differences(bare, 1)).toBe(0);
  });

  test("fur trails behind a bone as it does behind its mesh", async () => {
    const [rest, byMesh, byBone] = await run(
      backend,
      async (stage) => {
        stage.sun([1, 1, -1]);
        stage.scene.useConstantAnimationDeltaTime = true;
        const mesh = stage.bentCylinder({ angle: 0, morph: 0 });
        styles.fur(stage, mesh, { inertia: 2 });
        const arrive = async (moveTo) => {
          moveTo(-0.5);
          await stage.settle();
          for (let frame = 0; frame < 150; frame++) stage.render();
          for (let step = 4; step >= 0; step--) {
            moveTo(-0.1 * step);
            stage.render();
          }
          return stage.readCanvas();
        };
        const [root] = mesh.skeleton.bones;
        const { y } = root.getPosition();
        return [
          await stage.capture(),
          await arrive((x) => (mesh.position.x = x)),
          await arrive((x) => root.setPosition(new B.Vector3(x, y, 0))),
        ];
      },
      null,
      { size: 48 },
    );
    expect(byMesh.differences(rest, 16)).toBeGreaterThan(60);
    expect(byBone.differences(byMesh, 16)).toBeLessThan(6);
  });

  test.each(["fur", "edges"])("the soft edge of %s blends over glass and over a transparent canvas", async (name) => {
    const { wall, glass, page } = await run(
      backend,
      async (stage, name) => {
        const { scene } = stage;
        styles[name](stage, stage.sphere({ segments: 8, material: green(stage) }));
        scene.clearColor = new B.Color4(1, 1, 1, 1);
        const wall = await stage.capture();
        const glass = await alone(stage, () => {
          const pane = B.CreatePlane("pane", { size: 20 }, scene);
          pane.position.z = 2;
          scene.clearColor = new B.Color4(0, 0, 0, 1);
          return Object.assign(pane, { material: stage.material([1, 1, 1], { unlit: true, alpha: 0.999 }) });
        });
        scene.clearColor = new B.Color4(0, 0, 0, 0);
        await stage.capture();
        const context = new OffscreenCanvas(64, 64).getContext("2d");
        context.fillStyle = "white";
        context.fillRect(0, 0, 64, 64);
        stage.render();
        context.drawImage(stage.engine.getRenderingCanvas(), 0, 0);
        return { wall, glass, page: stage.readCanvas(context.canvas) };
      },
      name,
      small,
    );
    expect([glass.differences(wall, 3), page.differences(wall, 3)]).toEqual([0, 0]);
  });

  test("one saved mesh is imported with its outline and fur, and baked shells keep their texture", async () => {
    const result = await run(
      backend,
      async (stage) => {
        stage.sun([1, 1, -1]);
        const reloaded = async (build, save) => {
          const meshes = [build()].flat();
          const before = await stage.capture();
          const json = JSON.stringify(await save(meshes));
          for (const mesh of meshes) mesh.dispose(false, true);
          const load = async () =>
            (await B.ImportMeshAsync(`data:${json}`, stage.scene, { pluginExtension: ".babylon" })).meshes;
          return [before, await alone(stage, load)];
        };
        const styled = () =>
          ["hull", "fur"].map((name, side) => {
            const ball = stage.sphere({ segments: 8, diameter: 1, position: [1.6 * side - 0.8, 0, 0] });
            // Babylon imports materials by their ids.
            ball.material.id = `${name} ${ball.uniqueId}`;
            styles[name](stage, ball);
            return ball;
          });
        const baked = () => {
          const source = stage.sphere({ segments: 4 });
          source.isVisible = false;
          const shells = CM.CreateFurShellMesh("shells", { source, shellCount: 4 });
          shells.material = shells.material.clone("copy");
          return shells;
        };
        const saveMeshes = (meshes) => B.SceneSerializer.SerializeMesh(meshes);
        return [
          await reloaded(styled, saveMeshes),
          await reloaded(styled, () => B.SceneSerializer.SerializeAsync(stage.scene)),
          await reloaded(baked, saveMeshes),
        ];
      },
      null,
      small,
    );
    expect(result[0][0].count(isInk)).toBeGreaterThan(100);
    expect(result.map(([before, after]) => after.differences(before, 3))).toEqual([0, 0, 0]);
  });
});
