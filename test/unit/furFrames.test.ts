import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import { Effect } from "@babylonjs/core/Materials/effect.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { afterEach, expect, jest, test } from "@jest/globals";
import { CreateFur, Fur } from "../../plugins/fur/index.js";
import { Follower } from "../../plugins/fur/inertia.js";
import { parseFurs } from "../../plugins/fur/serialization.js";
import { nullScene } from "../support/nullScene.js";

afterEach(() => void jest.restoreAllMocks());

/** A furry ball before a camera. `frame` gives the defines of each draw of fur. */
async function furryScene(change?: (parts: ReturnType<typeof nullScene>) => void) {
  const parts = nullScene();
  const { scene, mesh, material } = parts;
  scene.environmentBRDFTexture = material.environmentBRDFTexture;
  new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  change?.(parts);
  const fur = CreateFur("coat", { source: mesh });
  const engine = scene.getEngine();
  const enabled = jest.spyOn(engine, "enableEffect");
  const frame = () => {
    enabled.mockClear();
    scene.render();
    return enabled.mock.calls.map(([wrapper]) => wrapper?.effect?.defines ?? "").filter((text) => /FUR\n/.test(text));
  };
  const settle = async () => {
    for (let tries = 0; tries < 500 && (frame().length < 2 || !scene.isReady()); tries++)
      await new Promise(setImmediate);
    return frame();
  };
  expect(await settle()).toHaveLength(2);
  return { ...parts, engine, fur, frame, settle };
}

test("a disposed texture leaves the fur, and the scene becomes ready", async () => {
  const { scene, fur, texture, settle } = await furryScene();
  const [replaced, map] = [texture(), texture()];
  fur.noiseTexture = replaced;
  fur.noiseTexture = null;
  fur.lengthTexture = fur.flowTexture = map;
  await settle();
  map.dispose();
  expect([fur.lengthTexture, fur.flowTexture]).toEqual([null, null]);
  expect(await settle()).toHaveLength(2);
  expect(scene.isReady()).toBe(true);
  expect(replaced.onDisposeObservable.hasObservers()).toBe(false);
});

test("an error in a draw of fur leaves the mesh, the material and the engine as they were", async () => {
  const { mesh, material, engine, frame } = await furryScene();
  const [subMesh] = mesh.subMeshes;
  const state = () => [mesh.geometry.uniqueId, subMesh.indexCount, subMesh.effect.uniqueId, engine.getAlphaMode()];
  const before = state();
  const observer = material.onBindObservable.add(() => {
    if (subMesh.materialDefines.FUR) throw new Error("from an observer");
  });
  expect(frame).toThrow("from an observer");
  observer.remove();
  expect(subMesh._mainDrawWrapperOverride).toBeNull();
  expect(frame()).toHaveLength(2);
  expect(state()).toEqual(before);
});

test("a mesh may be disposed between its skin and its fur", async () => {
  const { mesh, frame } = await furryScene();
  mesh.onAfterRenderObservable.add(() => mesh.dispose());
  expect(frame()).toHaveLength(0);
});

test("a disposed level of detail is not dressed again", async () => {
  const { mesh, fur, frame } = await furryScene();
  const level = mesh.clone("far");
  mesh.addLODLevel(100, level);
  level.dispose();
  frame();
  expect(Fur.Get(level)).toBeNull();
  expect(fur.meshes).toHaveLength(1);
});

test("vertex colours that are removed leave the fur too", async () => {
  const { mesh, material, frame, settle } = await furryScene(({ mesh }) =>
    mesh.setVerticesData("color", new Float32Array(4 * mesh.getTotalVertices())),
  );
  expect(frame()[0]).toContain("#define VERTEXCOLOR\n");
  mesh.removeVerticesData("color");
  material.markDirty(true);
  frame();
  expect((await settle())[0]).not.toContain("#define VERTEXCOLOR\n");
});

test("fur on an unlit material of another kind follows the scene's lights", async () => {
  const { scene, frame, settle } = await furryScene(({ scene, mesh }) => {
    mesh.material = Object.assign(new StandardMaterial("plain", scene), { disableLighting: true });
  });
  const light = new HemisphericLight("sky", Vector3.Up(), scene);
  frame();
  expect((await settle())[0]).toContain("#define HEMILIGHT0\n");
  light.dispose();
  expect(frame().join()).not.toContain("#define HEMILIGHT0\n");
  expect((await settle())[0]).not.toContain("#define HEMILIGHT0\n");
});

test("while its next shader compiles, fur is not drawn with one that reads a disposed light", async () => {
  const { scene, frame } = await furryScene(({ scene }) => new HemisphericLight("sky", Vector3.Up(), scene));
  jest.spyOn(Effect.prototype, "isReady").mockImplementation(function (this: Effect) {
    return !/FUR\n/.test(this.defines) || this.defines.includes("#define HEMILIGHT0\n");
  });
  expect(frame()).toHaveLength(2);
  scene.lights[0].dispose();
  expect([...frame(), ...frame()]).toHaveLength(0);
});

test("the shaders of replaced submeshes are freed, and releasing a mesh visits no other", async () => {
  const { mesh, fur, settle } = await furryScene();
  const variants = fur.renderer.painter.passes.hull.entries;
  const [first] = mesh.subMeshes;
  const { wrapper } = variants.get(first)[0].shader;
  const disposed = jest.spyOn(DrawWrapper.prototype, "dispose");
  mesh.setIndices(mesh.getIndices().slice(3));
  await settle();
  expect(variants.size).toBe(1);
  expect(disposed.mock.contexts.includes(wrapper)).toBe(true);

  const clone = mesh.clone("clone");
  await settle();
  const visited = jest.spyOn(mesh.subMeshes[0], "getRenderingMesh");
  clone.dispose();
  expect(visited).not.toHaveBeenCalled();
  expect(variants.size).toBe(1);
});

test("consecutive draws of a material send only the uniforms that differ", async () => {
  const { mesh, fur, frame, settle } = await furryScene();
  const other = mesh.clone("other");
  fur.dispose();
  const furs = [mesh, other].map((source) => CreateFur("coat", { source }));
  await settle();
  const spies = ["setFloat", "setColor3", "setMatrix"].map((name) => jest.spyOn(Effect.prototype, name));
  const sends = () => {
    for (const spy of spies) spy.mockClear();
    frame();
    const names = spies.flatMap((spy) => spy.mock.calls.map(([name]) => name));
    return ["furClumping", "furTipColor", "furTrail"].map((name) => names.filter((each) => each === name).length);
  };
  expect(sends()).toEqual([2, 2, 2]);
  furs[0].clumping = 1;
  furs[1].tipColor.b = 0;
  expect(sends()).toEqual([4, 4, 2]);
});

/** How far a follower lags along x after the target has been at these places on consecutive frames at 60 Hz. */
function lagAfter(places: number[], reach = 2) {
  const follower = new Follower(16);
  places.forEach((x, frame) =>
    follower.follow({ getFrameId: () => frame, getAnimationRatio: () => 1 }, Matrix.Translation(x, 0, 0).m, reach),
  );
  return follower.offsets[12];
}

test("inertia recovers from a world matrix that was not finite", () => {
  expect(lagAfter([0, NaN, 0, 0, 1])).toBeLessThan(-0.5);
});

test("inertia ignores the first place and a teleport, but not a mesh that has sped up", () => {
  expect([lagAfter([1.5]), lagAfter([0, 0, 50])]).toEqual([0, 0]);
  expect(lagAfter([0, 1, 4, 14])).toBeLessThan(-9);
});

test("a saved fur none of whose meshes was loaded is not made", () => {
  const create = jest.fn();
  parseFurs({ furs: [{ format: 1, name: "coat", coats: [], parameters: {} }] }, [], create);
  expect(create).not.toHaveBeenCalled();
});
