import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../src/errors.js";
import { addSmoothNormals, hasCurrentSmoothNormals } from "../../src/mesh/smoothNormalAttribute.js";
import { PassMaterials } from "../../src/passes/passMaterials.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { describeRibbonObstacle, hasRibbons } from "./edges/ribbonStore.js";
import { setFacingEdge } from "./facingEdge.js";
import { InkFeature, rendererName, type ExtraPass } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import type { OutlineRegistry } from "./outlineRegistry.js";
import type { OutlineStyle } from "./parameters.js";
import { ScreenLines } from "./screen/screenLines.js";

const materialsOf = (mesh: Mesh) => (mesh.subMeshes ?? []).flatMap((subMesh) => subMesh.getMaterial() ?? []);

/** Says why an outline cannot be drawn on some meshes as its options ask. */
export function describeObstacle(meshes: readonly Mesh[], outline: OutlineStyle): string | undefined {
  if (outline.colorBoundaries && meshes.length && !meshes.some((mesh) => mesh.isVerticesDataPresent("color")))
    return `mesh "${meshes[0].name}" has no vertex colours. Paint them, or switch colorBoundaries off.`;
  if (outline.method === "screen" && meshes[0]?.getEngine().getCaps().textureFloatRender === false)
    return `method "screen" needs float render targets, which this device lacks. Use another method.`;
  const plain =
    outline.method === "facing" && meshes.find((mesh) => mesh.material && !materialsOf(mesh).every(isPBRMaterial));
  if (plain) return `method "facing" needs a PBRMaterial, which mesh "${plain.name}" lacks. Use another method.`;
  const flat =
    outline.method === "facing" && meshes.find((mesh) => mesh.geometry && !mesh.isVerticesDataPresent("normal"));
  if (flat) return `method "facing" needs smooth normals, and mesh "${flat.name}" has none. Use another method.`;
  return hasRibbons(outline) ? meshes.map(describeRibbonObstacle).find(Boolean) : undefined;
}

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

/** Gives meshes and materials what their outlines need. That cannot be done while a frame is being drawn. */
export class OutlinePreparer {
  /** Made for the first outline that needs it. */
  screen?: ScreenLines;
  private readonly materials = new PassMaterials();
  private readonly changed = new Set<Outline>();
  private readonly withRibbons = new Set<Outline>();

  /** A number changes no shader, so nothing else reports it. */
  private readonly watchCreaseAngle = (outline: Outline) => {
    if (outline.creaseAngle !== outline.ribbons.creaseAngle) this.changed.add(outline);
  };

  constructor(
    private readonly scene: Scene,
    private readonly registry: OutlineRegistry,
  ) {}

  prepare(outline: Outline): void {
    const meshes = this.registry.sourcesOf(outline);
    const { method, isEnabled } = outline;
    const problem = describeObstacle(meshes, outline);
    if (problem) reportError(outline, rendererName, problem);
    if (method === "hull") {
      // Meshes of other outlines may share a geometry that is about to gain or lose the attribute.
      if (!meshes.every(hasCurrentSmoothNormals)) for (const other of this.registry.outlines) other.invalidate();
      addSmoothNormals(meshes, this.registry);
    }
    if (method === "screen" && meshes.length) this.screen ??= new ScreenLines(this.scene);
    outline.ribbons.update(hasRibbons(outline) ? meshes : [], outline);
    if (hasRibbons(outline) && meshes.length) this.withRibbons.add(outline);
    else this.withRibbons.delete(outline);
    measure(meshes, outline);
    for (const mesh of meshes) {
      for (const material of materialsOf(mesh)) InkFeature.attach(this.materials.prepare(material));
      // Instances are drawn with their source's shader.
      if (this.registry.outlineOf(mesh) === outline)
        setFacingEdge(mesh, method === "facing" && isEnabled ? outline : undefined);
      else if (method === "facing") {
        const problem = `an instance of mesh "${mesh.name}" cannot have its own line by method "facing". Add that mesh, or use another method.`;
        reportError(outline, rendererName, problem);
      }
    }
  }

  /** False if no outline has this pass. */
  mayNeed(pass: ExtraPass): boolean {
    return pass === "hull" || (pass === "regions" ? !!this.screen : this.withRibbons.size > 0);
  }

  /** Has an outline prepared again before the next frame. */
  noteChange(outline: Outline): void {
    this.changed.add(outline);
  }

  beforeFrame(): void {
    this.screen?.beforeFrame();
    this.withRibbons.forEach(this.watchCreaseAngle);
    if (!this.changed.size) return;
    for (const outline of this.changed) this.prepare(outline);
    this.changed.clear();
  }

  /** @returns nothing until the next frame for a mesh whose material or geometry has been replaced */
  featureFor(mesh: Mesh, material: Material, outline: Outline): InkFeature | undefined {
    const isCurrent = outline.method !== "hull" || hasCurrentSmoothNormals(mesh);
    const drawer = isCurrent ? this.materials.find(material) : undefined;
    const feature = drawer && InkFeature.find(drawer);
    if (!feature) this.changed.add(outline);
    return feature;
  }

  /** Call once every mesh has been removed. */
  dispose(): void {
    this.beforeFrame();
    this.materials.dispose();
    this.screen?.dispose();
    this.screen = undefined;
  }
}
