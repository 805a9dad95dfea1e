import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { forEachDraw, isTranslucent, type Draw } from "../../src/passes/draws.js";
import { redrawOpacity } from "../../src/passes/redraw.js";
import { blendOver, SubMeshPass, type PassState } from "../../src/passes/subMeshPass.js";
import { RibbonPainter } from "./edges/ribbonPainter.js";
import { HullStencil } from "./hull/hullStencil.js";
import type { InkFeature } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import { OutlinedMeshes } from "./outlinedMeshes.js";
import { regionOf, ScreenLines } from "./screen/screenLines.js";

/** The last two write only depth: that of the surface under a hull, and that of the ribbons. */
export type Step = "hull" | "regions" | "ribbons" | "surfaceDepth" | "ribbonDepth";

const passOf = {
  hull: "hull",
  regions: "regions",
  ribbons: "ribbons",
  surfaceDepth: "hull",
  ribbonDepth: "ribbons",
} as const;

const surfaceDepthState: PassState = { faces: "front", zOffset: 0, writesColor: false, writesDepth: true };

/** Draws one step of one submesh, in the state that the step needs. */
export class PassDrawer {
  /** A pass for each step, even where two share a shader: WebGPU may record the write masks along with a draw. */
  private readonly passes: Record<Step, SubMeshPass> = {
    hull: new SubMeshPass(),
    regions: new SubMeshPass(),
    ribbons: new SubMeshPass(),
    surfaceDepth: new SubMeshPass(),
    ribbonDepth: new SubMeshPass(),
  };
  readonly meshes = new OutlinedMeshes((source) => this.release(source));
  readonly stencil: HullStencil;
  /** The stencil mark that the last outlined surface wrote. */
  surfaceMark = 0;
  /** Made for the first outline that needs it. */
  screen?: ScreenLines;
  private readonly ribbons: RibbonPainter;
  private readonly state: PassState = { faces: "back", zOffset: 0 };
  private isInRegions = false;
  private step: Step = "hull";

  constructor(private readonly scene: Scene) {
    this.stencil = new HullStencil(scene);
    this.ribbons = new RibbonPainter(scene);
  }

  isReady(draw: Draw, step: Step): boolean {
    const feature = this.begin(draw, step);
    if (!feature) return true;
    try {
      const isReady = this.passes[step].isReady(draw, feature.material, feature.outline, feature.version);
      return isReady && (step !== "regions" || this.screen!.isReady);
    } finally {
      feature.end();
    }
  }

  /** Draws a step of a submesh and its visible instances. */
  drawAll(subMesh: SubMesh, step: Step): void {
    this.step = step;
    forEachDraw(subMesh, this.meshes.outlines.canBatch(subMesh.getRenderingMesh()), this.draw);
  }

  /** Call after the last submesh of a step: screen-space lines are found only then. */
  endStep(): void {
    if (this.isInRegions) this.screen!.end();
    this.isInRegions = false;
  }

  dispose(): void {
    this.meshes.dispose();
    this.release();
    this.ribbons.dispose();
    this.screen?.dispose();
  }

  private release(source?: Mesh): void {
    for (const pass of Object.values(this.passes)) pass.release(source);
  }

  /** Switches the submesh's material to a step, if its outline has that step. */
  private begin({ subMesh, placed }: Draw, step: Step): InkFeature | undefined {
    const { meshes } = this;
    const mesh = subMesh.getRenderingMesh();
    const outline = meshes.outlines.get(placed);
    // An observer may have disposed the mesh since its surface was drawn.
    if (!outline?.isEnabled || !mesh.geometry) return undefined;
    const pass = passOf[step];
    // A mesh with a screen-space line of no width is still drawn: it keeps the lines of others off itself.
    if (pass === "regions" ? outline.method !== "screen" : !outline.width) return undefined;
    if (pass === "hull" && meshes.methodOf(mesh, outline) !== "hull") return undefined;
    const ribbons =
      pass === "ribbons" && meshes.hasRibbons(mesh, outline) ? meshes.ribbonsOf(mesh, outline) : undefined;
    if (pass === "ribbons" && !ribbons) return undefined;
    if (pass === "regions") this.screen ??= new ScreenLines(this.scene);
    const feature = meshes.features.of(subMesh.getMaterial()!);
    const directions = pass === "hull" ? meshes.inflationOf(mesh, outline)?.table : undefined;
    feature.begin(outline, pass, ribbons, directions, step === "surfaceDepth" ? 0 : 1);
    return feature;
  }

  private readonly draw = (draw: Draw): void => {
    const { step } = this;
    const feature = this.begin(draw, step);
    if (!feature) return;
    const outline = feature.outline!;
    try {
      const state = this.stateFor(draw, step, outline);
      feature.internals.values.hardness = state.isStrict ? 1 : 0;
      if (passOf[step] === "ribbons") this.ribbons.draw(draw, feature, this.passes[step], state);
      else if (step !== "regions" || this.beginRegion(draw, feature, outline))
        this.passes[step].draw(draw, feature.material, state, outline, feature.version);
    } finally {
      feature.end();
    }
  };

  private stateFor({ subMesh }: Draw, step: Step, outline: Outline): PassState {
    if (step === "surfaceDepth") return surfaceDepthState;
    const { state } = this;
    const isBlended = isTranslucent(subMesh);
    // Depth peeling blends by an equation of its own, and needs the same depth in all its passes.
    const isPeeled = !!subMesh.materialDefines?.ORDER_INDEPENDENT_TRANSPARENCY;
    const groupMark = this.stencil.groupMark(outline);
    state.zOffset = 0;
    state.blend = state.stencil = state.writesDepth = state.writesColor = state.isStrict = undefined;
    if (step === "regions") state.faces = subMesh.getMaterial()!.backFaceCulling ? "front" : "both";
    else if (step === "hull") {
      state.faces = "back";
      // Where a hull coincides with a two-sided surface, it must lose.
      state.zOffset = isPeeled ? 0 : 1;
      state.stencil = this.stencil.avoiding(isBlended ? this.surfaceMark : groupMark);
      if (outline.fadesWhenThin && !isBlended) state.blend = blendOver;
    } else {
      state.faces = "both";
      state.stencil = this.stencil.avoiding(groupMark);
      // The soft rim of one ribbon must not hide the core of the next, so ink and depth are never written together.
      state.writesDepth = step === "ribbonDepth";
      state.writesColor = step === "ribbons";
      if (step === "ribbons" && !isPeeled) state.blend = blendOver;
      // Fading ribbons would be darker where they overlap. There the first at the nearest depth shuts the others out.
      if (redrawOpacity() < 1) {
        state.writesDepth = state.isStrict = true;
        state.zOffset = step === "ribbonDepth" ? 1 : 0;
      }
    }
    return state;
  }

  private beginRegion({ subMesh, placed, isBatched }: Draw, feature: InkFeature, outline: Outline): boolean {
    const screen = this.screen!;
    if (!(this.isInRegions ||= screen.begin())) return false;
    const material = subMesh.getMaterial()!;
    screen.note(outline, material.useLogarithmicDepth);
    feature.internals.values.region = regionOf(outline, material, isBatched ? subMesh.getRenderingMesh() : placed);
    return true;
  }
}
