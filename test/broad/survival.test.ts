// Every feature in one scene, put through what long-running applications do.
import { beforeAll, describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";
import { cellsThatDiffer, drawnCells, names, options, setup } from "../support/cast.js";

const renderer = useRenderer({ setup, keepsShaders: false });
const originals = [];

describe.each(backends)("%s", (backend) => {
  describe("copies", () => {
    let pictures;
    beforeAll(async () => {
      const scene = async (stage) => {
        const { scene, engine } = stage;
        const cast = window.assembleCast(stage);
        const meshes = cast.map(({ mesh }) => mesh);
        const original = await stage.capture();
        const reloaded = await stage.captureReloaded();

        const container = new B.AssetContainer(scene);
        container.meshes.push(...meshes);
        container.materials.push(...meshes.map((mesh) => mesh.material));
        container.removeAllFromScene();
        const empty = await stage.capture();
        const instantiate = async (cloneMaterials, doNotInstantiate) => {
          const entries = container.instantiateModelsToScene(undefined, cloneMaterials, { doNotInstantiate });
          const picture = await stage.capture();
          entries.dispose();
          return picture;
        };
        const [cloned, instanced] = [await instantiate(true, true), await instantiate(false, false)];
        container.addAllToScene();
        const after = await stage.capture();

        const shaders = new Set(Object.values(engine._compiledEffects));
        for (const { parameters } of cast.flatMap(({ parts }) => parts)) {
          for (const [name, { kind, range }] of Object.entries(parameters.table)) {
            const value = parameters.values[name];
            if (value === null) continue;
            if (kind === "float" || kind === "integer") {
              const middle = range[0] + 0.4 * (range[1] - range[0]);
              parameters.set(name, kind === "float" ? middle : Math.round(middle));
            }
            if (kind === "color") parameters.set(name, new B.Color3(0.3, 0.6, 0.2));
          }
        }
        const edited = await stage.capture();
        const compiled = Object.values(engine._compiledEffects)
          .filter((effect) => !shaders.has(effect))
          .map(({ defines }) => {
            const known = [...shaders].map((old) => old.defines.split("\n"));
            const added = known.map((lines) => defines.split("\n").filter((line) => !lines.includes(line)));
            return added.toSorted((a, b) => a.length - b.length)[0].join();
          });

        const limits = [];
        for (const pick of [([min]) => min, () => 0, ([, max]) => max]) {
          for (const { parameters } of cast.flatMap(({ parts }) => parts)) {
            for (const [name, { range, accepts }] of Object.entries(parameters.table)) {
              if (range && parameters.values[name] !== null && accepts(pick(range))) parameters.set(name, pick(range));
            }
          }
          limits.push(await stage.captureLinear({ half: true }));
        }
        return { original, reloaded, empty, cloned, instanced, after, edited, compiled, limits };
      };
      pictures = await renderer.run(backend, scene, undefined, options);
      originals.push(pictures.original);
    }, 240_000);

    test("every actor is drawn, and none while in an AssetContainer", () => {
      expect(drawnCells(pictures.original)).toEqual(names);
      expect(drawnCells(pictures.empty)).toEqual([]);
    });

    test.each(["reloaded", "cloned", "instanced", "after"])("%s equals the original", (name) => {
      expect(cellsThatDiffer(pictures[name], pictures.original)).toEqual([]);
    });

    test("changing every number and colour changes each actor and compiles no shader", () => {
      expect(cellsThatDiffer(pictures.edited, pictures.original)).toEqual(names);
      expect(pictures.compiled).toEqual([]);
    });

    test("every number at its minimum, zero and maximum gives finite pixels", () => {
      expect(pictures.limits.map((picture) => picture.isFinite)).toEqual([true, true, true]);
    });
  });

  test("two engines draw alike, also once one has lost its context and the other is gone", async () => {
    const { result, logged } = await renderer.runLogged(
      backend,
      async (_, { backend, options }) => {
        const stages = [];
        while (stages.length < 2) stages.push(new window.Stage(await window.createEngine(backend), options));
        stages.forEach(window.assembleCast);
        const [first, second] = [await stages[0].capture(), await stages[1].capture()];
        stages[0].engine.dispose();

        const { engine } = stages[1];
        await window.replaceContext(engine);
        const again = await stages[1].capture();
        engine.dispose();
        return { first, second, again };
      },
      { backend, options },
    );
    expect(drawnCells(result.first)).toEqual(names);
    expect(cellsThatDiffer(result.second, result.first)).toEqual([]);
    expect(cellsThatDiffer(result.again, result.first)).toEqual([]);
    expect(logged.filter((line) => !/context (lost|successfully restored)|CONTEXT_LOST/.test(line))).toEqual([]);
  });

  // CYCLES=1000 is the long run.
  test("creating and disposing leaves no texture, buffer, shader or observer behind", async () => {
    const { before, after } = await renderer.run(
      backend,
      async (stage, cycles) => {
        const { scene, engine } = stage;
        // These keep the shaders compiled, and so the cycles quick.
        window.assembleCast(stage);
        const buffers = new Set();
        const spies = ["createVertexBuffer", "createDynamicVertexBuffer", "createIndexBuffer"];
        for (const name of spies) {
          const create = engine[name].bind(engine);
          engine[name] = (...rest) => [...buffers.add(create(...rest))].at(-1);
        }
        const census = async () => {
          // Babylon unregisters observers and frees shaders a task later.
          for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve, 5), stage.render());
          const counts = {
            shaders: Object.keys(engine._compiledEffects).length,
            buffers: [...buffers].filter((buffer) => buffer.references > 0).length,
          };
          for (const [name, value] of [scene, engine, stage.camera, ...scene.lights].flatMap(Object.entries)) {
            const list = value?.observers ?? value;
            // On WebGPU it keeps listing the "leftOver" buffer of every disposed draw, its own too.
            const isKept = (item) => !item?.name?.startsWith?.("leftOver");
            if (Array.isArray(list)) counts[name] = (counts[name] ?? 0) + list.filter(isKept).length;
          }
          return counts;
        };
        const cycle = async (build) => {
          const { mesh, owner } = build(stage);
          await stage.settle();
          owner?.dispose();
          mesh.dispose(false, true);
        };
        const builders = Object.values(window.actors);
        await stage.settle();
        for (const mesh of scene.meshes) mesh.isVisible = false;
        for (const build of builders) await cycle(build);
        const before = await census();
        for (let index = 0; index < cycles; index++) await cycle(builders[index % builders.length]);
        for (const name of spies) delete engine[name];
        return { before, after: await census() };
      },
      Number(process.env.CYCLES ?? names.length),
      { size: 24 },
    );
    expect(after).toEqual(before);
  }, 900_000);
});

test("the back ends agree within 2/255 away from edges", () => {
  expect(originals[0].interiorDifferences(originals[1], 2)).toBe(0);
});
