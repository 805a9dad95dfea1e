import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { blendsByItself } from "../../../src/babylon/alphaRules.js";
import { ShaderChoiceWatch, shownShaderOf } from "../../../src/babylon/shownShader.js";
import { sourceOf } from "../../../src/mesh/collectMeshes.js";
import type { HairInternals, HairValues } from "../parameters.js";

export type Mode = Exclude<HairValues["transparency"], "auto">;
type Coverage = HairInternals["coverage"];

export const coverageFor = (mode: Mode): Coverage => (mode === "material" || mode === "passes" ? mode : "samples");

const coverages = /* @__PURE__ */ new WeakMap<Effect, Coverage>();

function coverageOf(effect: Effect): Coverage {
  if (!coverages.has(effect))
    coverages.set(effect, (/HAIR_COVERAGE_(\w+)/.exec(effect.defines)?.[1].toLowerCase() ?? "material") as Coverage);
  return coverages.get(effect)!;
}

/** Decides how a material's meshes draw their alpha. A mode takes effect only once its shader has compiled. */
export class TransparencyModes {
  /** The plugin is gone, but its last shader may still be drawn. */
  isRetired = false;
  private readonly watch?: ShaderChoiceWatch;

  constructor(
    private readonly material: Material,
    private readonly parameters: HairValues & { isEnabled?: boolean },
  ) {
    if (material.getScene().getEngine().getCaps().parallelShaderCompile) this.watch = new ShaderChoiceWatch(material);
  }

  /** The mode of the shader that is being chosen, or else of the one that is drawn. */
  of(mesh: AbstractMesh): Mode {
    const wanted = this.wantedFor(mesh);
    const { watch, material } = this;
    const source = sourceOf(mesh);
    const effect = watch && !watch.isChoosing && shownShaderOf(material, source);
    if (!effect || coverageOf(effect) === coverageFor(wanted)) return wanted;
    watch.catchUp(source, effect);
    const shown = coverageOf(shownShaderOf(material, source) ?? effect);
    if (shown === coverageFor(wanted)) return wanted;
    return shown === "samples" ? "alphaToCoverage" : shown;
  }

  dispose(): void {
    this.watch?.dispose();
  }

  private wantedFor(mesh: AbstractMesh): Mode {
    const { material, parameters } = this;
    // A fading mesh has no opaque core.
    if (this.isRetired || !parameters.isEnabled || mesh.visibility < 1) return "material";
    const mode = parameters.transparency;
    if (mode !== "auto" && mode !== "passes") return mode;
    // Depth peeling puts every layer in order by itself, and knows nothing of these passes.
    if (material.getScene().useOrderIndependentTransparency) return "material";
    return mode === "passes" || blendsByItself(material, mesh) ? "passes" : "material";
  }
}
