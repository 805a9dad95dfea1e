// Checks of the arguments that the package's functions share. Each throws in `owner`'s name.
import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "./errors.js";

/** @param name of the argument or option */
export function checkMesh(owner: string, name: string, mesh: unknown): asserts mesh is Mesh {
  if (mesh instanceof Mesh && mesh.getTotalVertices()) return;
  throw new CharacterMaterialError(owner, `${name} must be a Mesh with vertices, not ${describeValue(mesh)}.`);
}

export function checkScene(owner: string, scene: unknown): asserts scene is Scene {
  if ((scene as Scene | null)?.getClassName?.() === "Scene") return;
  throw new CharacterMaterialError(owner, `needs a Scene, not ${describeValue(scene)}.`);
}

/** The scene to build in: that of the node that is built on, or else the given one or, as in Babylon, the latest. */
export function sceneFor(owner: string, given: Scene | null | undefined, node?: Node): Scene {
  const scene = given ?? node?.getScene() ?? EngineStore.LastCreatedScene;
  checkScene(owner, scene);
  if (!node || node.getScene() === scene) return scene;
  throw new CharacterMaterialError(owner, `"${node.name}" belongs to another scene. Pass that scene.`);
}
