import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { reportError } from "../../src/errors.js";
import { Assignments, levelsOf } from "../../src/passes/assignments.js";
import { GeometryCache } from "../../src/passes/geometryCache.js";
import { PassFeatures } from "../../src/passes/passFeatures.js";
import type { RibbonData } from "./edges/ribbonData.js";
import { describeRibbonObstacle, hasRibbons } from "./edges/ribbonStore.js";
import { facingEdgeOf, setFacingEdge } from "./facingEdge.js";
import { inflationRecipe, type Inflation } from "./hull/inflation.js";
import { InkFeature } from "./inkFeature.js";
import { describeObstacle } from "./obstacles.js";
import type { Outline } from "./outline.js";
import { rendererName, type OutlineStyle } from "./parameters.js";

/** A mesh keeps its first size, so that the noise stays put when bounds are refreshed or meshes come and go. */
function measure(meshes: readonly Mesh[], { sizes }: Outline): void {
  const scaleOf = (mesh: Mesh) => Math.cbrt(Math.abs(mesh.computeWorldMatrix(true).determinant())) || 1;
  let largest = 0;
  for (const mesh of meshes) {
    const { minimum = Vector3.ZeroReadOnly, maximum = minimum } = mesh.geometry?.extend ?? {};
    largest = Math.max(largest, Vector3.Distance(minimum, maximum) * scaleOf(mesh) || 0);
  }
  for (const mesh of meshes) if (!sizes.has(mesh)) sizes.set(mesh, largest / scaleOf(mesh) || 1);
}

const inflates = ({ method, closesHardEdges }: OutlineStyle) => method === "hull" && closesHardEdges;

/** Which meshes of a scene have which outline, and what was made for them. */
export class OutlinedMeshes {
  readonly outlines: Assignments<Outline>;
  readonly features = new PassFeatures((material) => new InkFeature(material));
  private readonly inflations = new GeometryCache(inflationRecipe);
  private readonly changed = new Set<Outline>();

  /** @param onUnused called with a mesh whose geometry no outline draws any more */
  constructor(onUnused: (source: Mesh) => void) {
    this.outlines = new Assignments({
      onCloned: (_clone, _original, outline) => this.noteChange(outline),
      onRemoved: (mesh, outline) => {
        for (const each of [mesh, ...levelsOf(mesh)])
          if (facingEdgeOf(each) === outline) setFacingEdge(each, undefined);
        this.noteChange(outline);
      },
      onUnused: (source) => {
        this.inflations.release(source);
        onUnused(source);
      },
    });
  }

  /** Has an outline prepared again before the next frame. */
  readonly noteChange = (outline: Outline): void => void this.changed.add(outline);

  update(): void {
    if (this.changed.size) for (const outline of this.changed) this.prepare(outline);
  }

  prepare(outline: Outline): void {
    this.changed.delete(outline);
    const meshes = this.outlines.sourcesOf(outline);
    const problem = describeObstacle(meshes, outline);
    if (problem) reportError(outline, rendererName, problem);
    if (inflates(outline)) this.inflations.prepare(meshes);
    const lined = meshes.filter((mesh) => mesh.geometry && this.hasRibbons(mesh, outline));
    outline.ribbons.update(lined, outline, (mesh) => this.methodOf(mesh, outline) === "edges");
    measure(meshes, outline);
    for (const mesh of meshes) {
      for (const subMesh of mesh.subMeshes ?? []) {
        const material = subMesh.getMaterial(false);
        if (material) this.features.of(material);
      }
      // Instances are drawn with their source's shader.
      if (this.outlines.get(mesh) === outline) this.applyFacingEdge(mesh, true);
      else if (outline.method === "facing") {
        const problem = `an instance of mesh "${mesh.name}" cannot have its own line by method "facing". Add that mesh, or use another method.`;
        reportError(outline, rendererName, problem);
      }
    }
  }

  /** Also called for each draw, since Babylon does not announce levels of detail that come or go. */
  applyFacingEdge(mesh: AbstractMesh, hasChanged = false): void {
    const outline = this.outlines.get(mesh);
    const wanted = outline?.method === "facing" && outline.isEnabled ? outline : undefined;
    if (hasChanged || wanted !== facingEdgeOf(mesh)) setFacingEdge(mesh, wanted);
  }

  inflationOf(mesh: Mesh, outline: Outline): Inflation | undefined {
    return inflates(outline) ? this.inflations.get(mesh) : undefined;
  }

  /** The outline's method, except on a sheet, which a hull cannot line. */
  methodOf(mesh: Mesh, outline: Outline): Outline["method"] {
    return this.inflationOf(mesh, outline)?.isSheet && !describeRibbonObstacle(mesh) ? "edges" : outline.method;
  }

  hasRibbons(mesh: Mesh, outline: Outline): boolean {
    return hasRibbons(outline) || this.methodOf(mesh, outline) === "edges";
  }

  /** @returns nothing for a mesh without edges to draw */
  ribbonsOf(mesh: Mesh, outline: Outline): RibbonData | undefined {
    if (outline.ribbons.find(mesh, outline) === undefined) this.prepare(outline);
    return outline.ribbons.find(mesh, outline) ?? undefined;
  }

  /** Call once every mesh has been removed. */
  dispose(): void {
    this.update();
    this.inflations.release();
    this.features.dispose();
  }
}
