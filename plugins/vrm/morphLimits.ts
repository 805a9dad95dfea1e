import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { reportError } from "../../src/errors.js";
import { avatarName } from "./description.js";

/** Enough for a mood, a vowel, a blink and a gaze that each move several targets. */
const firstLimit = 16;
/** The vectors of a vertex shader's uniforms that are left to PBR and plugins. WebGL2 promises 256 in all. */
const reservedVectors = 128;

const limited = /* @__PURE__ */ new WeakSet<MorphTargetManager>();

/**
 * Builds a mesh's shader for the morph targets that are in use at once, not for all. It reads only those, and is
 * compiled again only when their number passes the limit, which then doubles.
 */
export function limitMorphs(mesh: AbstractMesh): void {
  const manager = mesh.morphTargetManager;
  if (!manager || limited.has(manager)) return;
  limited.add(manager);
  if (!manager.isUsingTextureForTargets) {
    // Each target then takes vertex attributes. Babylon shows up to eight, which fit with positions alone.
    manager.enableNormalMorphing = manager.enableTangentMorphing = manager.numTargets <= 2;
    return;
  }
  // A target takes two vectors: its weight and its layer.
  const room = (mesh.getEngine().getCaps().maxVertexUniformVectors - reservedVectors) / 2;
  const most = Math.min(manager.numTargets, Math.max(Math.floor(room), firstLimit));
  const targets = Array.from({ length: manager.numTargets }, (_, index) => manager.getTarget(index));
  const fit = () => {
    let count = 0;
    for (let index = 0; index < targets.length; index++) if (targets[index].influence) count++;
    let limit = Math.max(manager.numMaxInfluencers, firstLimit);
    while (limit < count) limit *= 2;
    manager.numMaxInfluencers = Math.min(limit, most);
    if (count <= most) return;
    const problem = `this device shows only ${most} morph targets of "${mesh.name}" at once. Use fewer together.`;
    reportError(manager, avatarName, problem);
  };
  manager.optimizeInfluencers = true;
  fit();
  if (targets.length <= firstLimit) return;
  for (const target of targets) target.onInfluenceChanged.add((passesZero) => passesZero && fit());
}
