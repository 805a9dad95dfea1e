import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { Effect } from "@babylonjs/core/Materials/effect.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import { ScenePerformancePriority } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Shaders/pbr.fragment.js";
import "@babylonjs/core/Shaders/pbr.vertex.js";
import { describe, expect, jest, test } from "@jest/globals";
import {
  CreateFur,
  EyePlugin,
  FacePlugin,
  HairPlugin,
  MatcapPlugin,
  RimPlugin,
  ToonOutlineRenderer,
  ToonPlugin,
} from "../../plugins/index.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { countStockSamplers, maxSamplers } from "../../src/babylon/stockDefines.js";
import { nullScene } from "../support/nullScene.js";

function viewedScene() {
  const parts = nullScene();
  const { scene, mesh } = parts;
  const camera = new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  let last;
  mesh.onBeforeDrawObservable.add(() => (last = mesh.subMeshes[0].effect.defines));
  /** The defines of the sphere's last draw. It never calls `scene.isReady`, which would revive a frozen mesh. */
  async function drawn() {
    for (let frame = 0; frame < 3; frame++) {
      await new Promise((resolve) => setTimeout(resolve));
      last = undefined;
      scene.render();
    }
    return last;
  }
  return { ...parts, camera, drawn };
}

describe.each([
  ["the aggressive priority", (scene) => (scene.performancePriority = ScenePerformancePriority.Aggressive)],
  ["frozen active meshes", (scene) => new Promise((resolve) => scene.freezeActiveMeshes(false, resolve))],
  ["a blocked dirty mechanism", (scene) => (scene.blockMaterialDirtyMechanism = true)],
])("under %s", (_, apply) => {
  async function settled() {
    const parts = viewedScene();
    await parts.scene.whenReadyAsync();
    await apply(parts.scene);
    await parts.drawn();
    return parts;
  }

  test("a plugin can be added and switched off", async () => {
    const { material, drawn } = await settled();
    const toon = new ToonPlugin(material);
    expect(await drawn()).toContain("#define TOON\n");
    toon.isEnabled = false;
    expect(await drawn()).not.toContain("#define TOON\n");
  });

  test("an N·V edge can be added and switched off", async () => {
    const { scene, mesh, drawn } = await settled();
    const outline = new ToonOutlineRenderer(scene).addMesh(mesh, { method: "facing" });
    expect(await drawn()).toContain("#define OUTLINE\n");
    outline.isEnabled = false;
    expect(await drawn()).not.toContain("#define OUTLINE\n");
  });
});

test("a plugin takes effect when it is added in the frame that the aggressive priority starts in", async () => {
  const { scene, material, drawn } = viewedScene();
  await scene.whenReadyAsync();
  await drawn();
  scene.performancePriority = ScenePerformancePriority.Aggressive;
  new ToonPlugin(material);
  expect(await drawn()).toContain("#define TOON\n");
});

describe.each(["Intermediate", "Aggressive"])("the %s priority can start", (priority) => {
  test.each([
    ["just before a plugin is switched on", ["raise", "enable"]],
    ["just after a plugin is switched on", ["enable", "raise"]],
    ["while a plugin's shader compiles", ["enable", "drawn", "raise"]],
  ])("%s", async (_, order) => {
    const { scene, mesh, material, drawn } = viewedScene();
    const toon = Object.assign(new ToonPlugin(material), { isEnabled: false });
    await scene.whenReadyAsync();
    await drawn();
    // A real shader takes frames to compile. The mesh is drawn with its old one meanwhile, and that draw freezes it.
    const { effect } = mesh.subMeshes[0];
    const compiling = jest.spyOn(Effect.prototype, "isReady").mockImplementation(function () {
      return this === effect;
    });
    const steps = {
      raise: () => (scene.performancePriority = ScenePerformancePriority[priority]),
      enable: () => (toon.isEnabled = true),
      drawn,
    };
    for (const step of order) await steps[step]();
    const meanwhile = await drawn();
    compiling.mockRestore();
    expect(meanwhile).toBe(effect.defines);
    expect(await drawn()).toContain("#define TOON\n");
  });
});

test("hair that is added under frozen active meshes frees its fringe's shader with the mesh", async () => {
  const { scene, mesh, material, drawn } = viewedScene();
  material.alpha = 0.5;
  await new Promise((resolve) => scene.freezeActiveMeshes(false, resolve));
  new HairPlugin(material, { model: "scheuermann" });
  const enabled = jest.spyOn(scene.getEngine(), "enableEffect");
  await drawn();
  const [fringe] = enabled.mock.lastCall;
  expect(fringe === mesh.subMeshes[0]._drawWrapper).toBe(false);
  expect(fringe.effect.defines).toContain("#define HAIR\n");
  mesh.dispose();
  expect(!!fringe.effect).toBe(false);
});

describe("a level of detail", () => {
  function withLevels() {
    const { scene, mesh, material } = viewedScene();
    const addLevel = (distance) => {
      const level = Object.assign(CreateSphere("level", { segments: 2 }, scene), { material });
      mesh.addLODLevel(distance, level);
      return level;
    };
    return { scene, mesh, addLevel, renderer: new ToonOutlineRenderer(scene) };
  }

  test("gains, changes and loses its outline with its master, also when it is added later", async () => {
    const { scene, mesh, addLevel, renderer } = withLevels();
    const far = addLevel(50);
    const first = renderer.addMesh(mesh);
    const near = addLevel(1);
    await scene.whenReadyAsync();
    scene.render();
    const have = (outline) => [far, near].map((level) => renderer.getOutline(level) === outline);
    expect(have(first)).toEqual([true, true]);
    expect(have(renderer.addMesh(mesh))).toEqual([true, true]);
    renderer.removeMesh(mesh);
    expect(have(null)).toEqual([true, true]);
  });

  test("keeps an outline of its own, or none once it was removed", () => {
    const { mesh, addLevel, renderer } = withLevels();
    const [bare, styled] = [addLevel(50), addLevel(20)];
    const own = renderer.addMesh(styled);
    renderer.addMesh(mesh);
    renderer.removeMesh(bare);
    renderer.addMesh(mesh);
    expect([renderer.getOutline(bare) === null, renderer.getOutline(styled) === own]).toEqual([true, true]);
  });
});

test("with a floating origin, a face measures the way to a lamp from the eye", () => {
  const { scene, material, mesh } = nullScene();
  Object.defineProperty(scene, "floatingOriginOffset", { value: new Vector3(1000, 0, 0) });
  new ShadowGenerator(16, new PointLight("lamp", new Vector3(1001, 2, 3), scene));
  const face = new FacePlugin(material);
  face.beforeBind(mesh.subMeshes[0]);
  expect(face.internals.values.caster.asArray()).toEqual([1, 2, 3]);
});

test("a rim finds its place on the depth map from view space, which a floating origin leaves alone", () => {
  const { scene, material, camera, defines } = viewedScene();
  scene.getEngine().getCaps().textureFloatRender = true;
  const rim = new RimPlugin(material, { width: 4 });
  defines();
  scene.updateTransformMatrix();
  rim.beforeBind();
  expect(rim.internals.values.toClip.equals(camera.getProjectionMatrix())).toBe(true);
});

test("on WebGL1, plugins, outlines and fur are refused alike", () => {
  const { scene, material, mesh } = nullScene();
  scene.getEngine().getRenderingCanvas = () => ({});
  const problem = ": needs WebGL2 or WebGPU";
  expect(() => new ToonPlugin(material)).toThrow(`ToonPlugin${problem}`);
  expect(() => new ToonOutlineRenderer(scene).addMesh(mesh)).toThrow(`ToonOutlineRenderer${problem}`);
  expect(() => CreateFur("coat", { source: mesh })).toThrow(`CreateFur${problem}`);
});

test.each([
  ["flat", null, 12],
  ["blended with PBR", 0.5, 14],
])("five maps, an environment and a shadow leave samplers for a whole face, %s", (_, pbrBlend, expected) => {
  const { scene, material, mesh, texture, defines } = viewedScene();
  for (const name of ["albedo", "bump", "metallic", "ambient", "emissive"]) material[`${name}Texture`] = texture();
  scene.getEngine().getCaps().standardDerivatives = true;
  scene.environmentTexture = texture();
  new ShadowGenerator(16, new DirectionalLight("sun", Vector3.Down(), scene)).addShadowCaster(mesh);
  mesh.receiveShadows = true;
  expect(countStockSamplers(defines())).toBe(8);

  new ToonPlugin(material, { rampTexture: texture(), controlTexture: texture(), pbrBlend });
  new RimPlugin(material, { maskTexture: texture() });
  new MatcapPlugin(material, { texture: texture() });
  new FacePlugin(material, { shadowTexture: texture(), fringeTexture: texture(), noseLightColor: Color3.White() });
  new EyePlugin(material, { irisCenter: new Vector2(0.5, 0.5) });
  const dressed = defines();
  const { features } = ShaderHost.of(material);
  const samplers = features.reduce((sum, feature) => sum + feature.countSamplers(dressed), countStockSamplers(dressed));
  expect(dressed).toMatchObject({ TOON: true, RIM: true, MATCAP: true, FACE: true, EYE: true });
  expect(samplers).toBe(expected);
  expect(samplers).toBeLessThanOrEqual(maxSamplers);
});
