// Whether the engine, and the Babylon.js that is loaded, can run plugins.
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { findMissingMember } from "../babylon/members.js";
import { findMissingAnchor, type Dialect } from "../babylon/shaderText/insertion.js";
import { composeShader } from "./composeShader.js";
import type { PluginDefinition } from "./definition.js";

export function dialectOf(scene: Scene, material?: PBRBaseMaterial): Dialect {
  const engine = scene.getEngine();
  const wgsl = material ? !!material.shaderLanguage : engine.isWebGPU;
  return { wgsl, hasUniformBuffers: engine.supportsUniformBuffers };
}

/** Says why these plugins cannot run in a scene or, if they are given, on its material and mesh. */
export function describeUnsupported(
  definitions: readonly PluginDefinition[],
  scene: Scene,
  material?: PBRBaseMaterial,
  mesh?: AbstractMesh,
): string | undefined {
  const engine = scene.getEngine();
  // An engine without a canvas draws nothing, and so serves tests.
  if (engine.getRenderingCanvas() && (engine as ThinEngine).webGLVersion < 2) return "needs WebGL2 or WebGPU.";
  const babylon = `Babylon.js ${AbstractEngine.Version}`;
  const remedy = "Use an unmodified Babylon.js 9, or update this package.";
  const member = findMissingMember(scene, material, mesh);
  if (member) return `${babylon} lacks the member ${member}. ${remedy}`;
  const dialect = dialectOf(scene, material);
  const missing = findMissingAnchor(composeShader(definitions, dialect).insertions, dialect.wgsl);
  return missing && `the shader "${missing.file}" of ${babylon} lacks the anchor "${missing.anchor}". ${remedy}`;
}
