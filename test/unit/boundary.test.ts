import "@babylonjs/core/Shaders/pbr.fragment.js";
import "@babylonjs/core/Shaders/pbr.vertex.js";
import { expect, test } from "@jest/globals";
import { readdirSync, readFileSync } from "node:fs";
import { CreateFur, ToonOutlineRenderer, ToonPlugin } from "../../plugins/index.js";
import { privateMembers } from "../../src/babylon/members.js";
import { nullScene } from "../support/nullScene.js";

/** Members that Babylon sets only at times, or on objects that not every scene has, so no check can expect them. */
const occasional = `_assetContainer _bindTexture _bufferView _bufferViewArray _computeBonesUsingShaders _currentTarget
  _defineNamesFromPlugins _depthStencilTextureWithStencil _effectiveMaterial _generateStencilBuffer _getCurrentRenderPass
  _gl _indexBuffer _internalMetadata _mirroredCameraPosition _onEffectCreatedObservable _parentContainer _sourceNormals
  _sourcePositions _transparentSubMeshes _uploadDataToTextureDirectly _useAlphaFromBaseColorTexture
  _useMetallicFromMetallicTextureBlue _useRoughnessFromMetallicTextureGreen _useSRGBBuffer _useSpecularWeightFromAlpha
  _useSpecularWeightFromSpecularColorTexture _userInstancedBuffersStorage _vertexArrayObjects
  _boundingInfo _buffer _currentDrawContext _increaseReferences
  _depthRenderer _storeNonLinearDepth _storeCameraSpaceZ _children _ParsePlugins`.split(/\s+/);

test("every private member that src/babylon names is checked, or known to be occasional", () => {
  const files = readdirSync("src/babylon", { recursive: true }).filter((name) => /(?<!members|glsl)\.ts$/.test(name));
  const code = files.map((name) => readFileSync(`src/babylon/${name}`, "utf8")).join();
  // Parameters that are not used start with an underscore too.
  const named = new Set(code.match(/(?<=\.|\["|\{ )_[a-z]\w+/gi));
  const listed = [...Object.values(privateMembers).flatMap((names) => names.split(" ")), ...occasional];
  expect([...named].filter((name) => !listed.includes(name))).toEqual([]);
  expect(listed.filter((name) => !code.includes(name))).toEqual([]);
});

test.each([
  ["Material._eventInfo", ({ material }) => delete material._eventInfo, ({ material }) => new ToonPlugin(material)],
  [
    "Scene._afterRenderingMeshStage",
    ({ scene }) => delete scene._afterRenderingMeshStage,
    ({ mesh }) => CreateFur("coat", { source: mesh }),
  ],
  [
    "Mesh._instanceDataStorage",
    ({ mesh }) => delete mesh._instanceDataStorage,
    ({ scene, mesh }) => new ToonOutlineRenderer(scene).addMesh(mesh),
  ],
])("a Babylon without %s is refused by name", (member, remove, use) => {
  const parts = nullScene();
  remove(parts);
  expect(() => use(parts)).toThrow(`lacks the member ${member}. Use an unmodified Babylon.js 9`);
});

test("a plugin that is off leaves a drawn material the shader that it had", () => {
  const { scene, material, mesh, defines } = nullScene();
  const before = defines().toString();
  const wrapper = mesh.subMeshes[0]._drawWrapper;
  new ToonPlugin(material, { isEnabled: false });
  new ToonOutlineRenderer(scene).addMesh(mesh);
  expect(defines().toString()).toBe(before);
  expect(mesh.subMeshes[0]._drawWrapper === wrapper).toBe(true);
});

test("a scene's renderers share their outlines, and each disposes its own", () => {
  const { scene, mesh } = nullScene();
  const other = mesh.clone("other");
  const [first, second] = [ToonOutlineRenderer.Get(scene), new ToonOutlineRenderer(scene)];
  const kept = first.addMesh(other);
  first.addMesh(mesh);
  second.removeMesh(mesh);
  expect(first.getOutline(mesh)).toBeNull();
  const added = second.addMesh(mesh);
  expect(first.getOutline(mesh) === added).toBe(true);
  second.dispose();
  expect([first.getOutline(mesh), first.getOutline(other) === kept]).toEqual([null, true]);
});
