import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { keepHighlightMarks } from "../../../src/babylon/highlightMarks.js";
import { drawAsStrip, type StripDraw } from "../../../src/babylon/stripDraw.js";
import { awaitsTranslucent, SortedDraw } from "../../../src/babylon/translucentOrder.js";
import { reportError } from "../../../src/errors.js";
import { blendOver } from "../../../src/passes/subMeshPass.js";
import { strandsPluginName } from "./parameters.js";

const draws = /* @__PURE__ */ new WeakMap<Mesh, StrandDraw>();
const sortedDraws = /* @__PURE__ */ new WeakMap<Scene, SortedDraw>();
/** Those that wait among the translucent submeshes. */
const waiting = /* @__PURE__ */ new WeakSet<SubMesh>();

function drawSorted(subMesh: SubMesh): void {
  waiting.delete(subMesh);
  // The translucent mesh before this one has left its own mode.
  subMesh.getMesh().getEngine().setAlphaMode(Constants.ALPHA_DISABLE);
  subMesh.render(false);
}

/**
 * The next draw of a mesh of strands, which the plugin fills in as it is bound. To Babylon the mesh stays alpha-tested,
 * since it casts no shadows from blended ones.
 */
export class StrandDraw implements StripDraw {
  start = 0;
  /** 0 in passes that do not run the plugin, where the ribbons would have no width. */
  count = 0;
  isBlended = false;
  /** A bone that moves the hair, if it has any. */
  readonly bone?: number;
  private hasSetBlending = false;
  private stencilMask = 0;

  static of(mesh: Mesh): StrandDraw {
    if (!draws.has(mesh)) draws.set(mesh, new StrandDraw(mesh));
    return draws.get(mesh)!;
  }

  private constructor(private readonly mesh: Mesh) {
    this.bone = mesh.getVertexBuffer("matricesIndices")?.getFloatData(1)?.[0];
    drawAsStrip(mesh, this);
  }

  begin(subMesh: SubMesh): boolean {
    const { mesh } = this;
    if (!mesh.material?.pluginManager?.getPlugin(strandsPluginName)) {
      const problem = `mesh "${mesh.name}" holds strands, which its material cannot draw. Give that material a HairPlugin and then this plugin.`;
      reportError(mesh, strandsPluginName, problem);
    }
    if (!this.count || this.postpone(subMesh)) return false;
    const engine = mesh.getEngine();
    // Not the alpha mode, which Babylon leaves at a false value when it wipes its caches.
    this.hasSetBlending = this.isBlended && !engine.alphaState.alphaBlend;
    if (this.hasSetBlending) engine.setAlphaMode(blendOver, true);
    this.stencilMask = keepHighlightMarks(mesh.getScene());
    return true;
  }

  end(): void {
    const engine = this.mesh.getEngine();
    engine.stencilState.mask = this.stencilMask;
    if (this.hasSetBlending) engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
    this.count = 0;
  }

  /** Soft edges write depth, so whatever is blended behind them must be drawn first. @returns whether the draw waits */
  private postpone(subMesh: SubMesh): boolean {
    const scene = this.mesh.getScene();
    if (!this.isBlended || !awaitsTranslucent(scene) || scene.useOrderIndependentTransparency) return false;
    if (!sortedDraws.has(scene)) sortedDraws.set(scene, new SortedDraw(scene, drawSorted));
    if (!waiting.has(subMesh)) sortedDraws.get(scene)!.schedule(subMesh);
    waiting.add(subMesh);
    this.count = 0;
    return true;
  }
}
