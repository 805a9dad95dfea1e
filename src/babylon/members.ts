// The private members of Babylon.js that this folder relies on. A test compares the table with the folder's code.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The members that every object of each kind has. */
export const privateMembers = {
  AbstractEngine: "_currentRenderTarget _releaseBuffer _viewport _viewportCached",
  Scene:
    "_isReadyForMeshStage _beforeRenderingMeshStage _afterRenderingMeshStage _serializableComponents _renderRenderTarget",
  Material:
    "_uniformBufferLayoutBuilt _eventInfo _checkScenePerformancePriority _albedoColor _albedoTexture _opacityTexture " +
    "_emissiveTexture _bumpTexture",
  MaterialPluginManager: "_plugins _addPlugin",
  MaterialDefines: "_keys _areTexturesDirty _areLightsDirty _needUVs",
  Mesh:
    "_bind _draw _processRendering _getInstancesRenderList _getWorldMatrixDeterminant _geometry _unIndexed _masterMesh " +
    "_instanceDataStorage _thinInstanceDataStorage _internalMeshDataInfo _internalAbstractMeshDataInfo _originalBuilderSideOrientation",
  Geometry: "_totalVertices _vertexBuffers _disposeVertexArrayObjects",
  SubMesh: "_id _drawWrapper _drawWrappers _getDrawWrapper _setMainDrawWrapperOverride _renderId",
  DrawWrapper: "_wasPreviouslyReady _forceRebindOnNextCall",
};

const checked = /* @__PURE__ */ new WeakSet<object>();

/** Names a member that one of these objects, or of those that they hold, lacks. Each object is looked at once. */
export function findMissingMember(scene: Scene, material?: Material, placed?: AbstractMesh): string | undefined {
  const mesh = (placed as InstancedMesh | undefined)?.sourceMesh ?? placed;
  const subMesh = mesh?.subMeshes?.[0];
  const wrapper = subMesh?._drawWrappers?.find(Boolean);
  const objects: Record<keyof typeof privateMembers, object | null | undefined> = {
    AbstractEngine: scene.getEngine(),
    Scene: scene,
    Material: material,
    MaterialPluginManager: material?.pluginManager,
    MaterialDefines: typeof wrapper?.defines === "object" ? wrapper.defines : null,
    Mesh: mesh,
    Geometry: mesh?.geometry,
    SubMesh: subMesh,
    DrawWrapper: wrapper,
  };
  for (const [kind, object] of Object.entries(objects)) {
    if (!object || checked.has(object)) continue;
    const missing = privateMembers[kind as keyof typeof objects].split(" ").find((name) => !(name in object));
    if (missing) return `${kind}.${missing}`;
    checked.add(object);
  }
  return undefined;
}
