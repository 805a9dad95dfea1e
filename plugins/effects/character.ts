import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { listMeshesUnder, readThinMatrix } from "../../src/babylon/hierarchy.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { effectsName, effectsParameters } from "./parameters.js";
import { hasUnknownPose, posedBoxOf } from "./posedBox.js";
import { places } from "./rows.js";

type Table = typeof effectsParameters;

class WatchedParameters extends ParameterSet<Table> {
  constructor(private readonly onChange: () => void) {
    super(effectsName, effectsParameters);
  }

  override set(name: keyof Table, value: unknown): void {
    super.set(name, value);
    this.onChange();
  }
}

const low = /* @__PURE__ */ new Vector3();
const high = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();
const world = /* @__PURE__ */ new Matrix();

const depthOf = (node: Node): number => (node.parent ? 1 + depthOf(node.parent) : 0);
const boxOf = (mesh: AbstractMesh) =>
  (mesh.hasThinInstances ? mesh.getRawBoundingInfo() : mesh.getBoundingInfo()).boundingBox;

/** The values of one character, its meshes and its extent. */
export class Character {
  readonly parameters: ParameterSet<Table>;
  /** Characters with a higher rank lie within others, and overrule them. */
  readonly rank: number;
  /** As of the last `update`. */
  readonly meshes: AbstractMesh[] = [];
  /** In world space, as of the last `update`, if it is marked or partly gone. */
  readonly bounds = new BoundingInfo(Vector3.Zero(), Vector3.Zero());
  /** See rows.ts. They are given out anew in each frame. */
  layer = 0;
  mark = 0;
  /** Its shaders are wanted ahead of their use. */
  isPreparing = false;
  /** For each mesh, the share of the character's size that one of its units is. It is kept for a whole dissolve. */
  private readonly units = new Map<AbstractMesh, number>();

  constructor(
    readonly root: Node,
    readonly thinInstance: number | undefined,
    private readonly onChange: () => void,
  ) {
    this.parameters = new WatchedParameters(onChange);
    this.rank = thinInstance === undefined ? depthOf(root) : 1e6 + depthOf(root);
  }

  get isCut(): boolean {
    const { fade, dissolve } = this.parameters.values;
    return fade > 0 || dissolve > 0 || this.isPreparing;
  }

  get isShaded(): boolean {
    const { flash, tint } = this.parameters.values;
    return flash > 0 || !!tint || this.isCut;
  }

  /** How much of it is left. */
  get presence(): number {
    const { fade, dissolve } = this.parameters.values;
    return (1 - fade) * (1 - dissolve);
  }

  get isMarked(): boolean {
    const { selectionColor, occludedColor } = this.parameters.values;
    return !!(selectionColor ?? occludedColor) && this.presence > 0;
  }

  /** How far it may reach beyond its bounds, as a share of its size: by its ink and fur, or by an unknown pose. */
  get slack(): number {
    return this.meshes.some(hasUnknownPose) ? 0.5 : 0.05;
  }

  prepare(): void {
    this.isPreparing = true;
    this.onChange();
  }

  /** @returns whether any effect is in use */
  update(): boolean {
    const { dissolve } = this.parameters.values;
    const isPlaced = this.presence > 0 && (this.presence < 1 || this.isMarked);
    if (!dissolve && this.units.size) this.units.clear();
    if (!this.isShaded && !isPlaced) return false;
    listMeshesUnder(this.root, this.meshes);
    if (isPlaced) this.place();
    return true;
  }

  /** Writes the effects that are in use over those of the characters around it. */
  writeRow(row: Float32Array, mesh: AbstractMesh): void {
    const { flash, flashColor, tint, tintMask, fade, dissolve } = this.parameters.values;
    if (flash) {
      flashColor.toArray(row, places.flash);
      row[places.flash + 3] = flash;
    }
    if (tint) {
      tint.toArray(row, places.tint);
      row[places.tint + 3] = tintMask ? 1 : 0;
    }
    if (this.mark) row[places.mark] = this.mark;
    if (this.layer && row[places.layer] >= 0) row[places.layer] = this.layer;
    if (fade) row[places.fade] = 1 - (1 - fade) * (1 - row[places.fade]);
    if (dissolve > row[places.dissolve]) this.writeDissolve(row, mesh);
  }

  private writeDissolve(row: Float32Array, mesh: AbstractMesh): void {
    const { values } = this.parameters;
    const { dissolveTexture: map, dissolveDirection: direction } = values;
    const isMapped =
      !!map?.isReady() && mesh.isVerticesDataPresent(map.coordinatesIndex ? `uv${map.coordinatesIndex + 1}` : "uv");
    row[places.dissolve] = values.dissolve;
    row[places.noiseScale] = isMapped ? 0 : values.dissolveScale * (this.units.get(mesh) ?? this.measureUnit(mesh));
    values.dissolveEdgeColor.toArray(row, places.edge);
    const { centerWorld, extendSizeWorld: half } = this.bounds.boundingBox;
    const { x, y, z } = direction ?? Vector3.ZeroReadOnly;
    const span = 2 * (Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z);
    row[places.edge + 3] = span > 0 ? values.dissolveSpread : 1;
    // A sweep rises about a quarter as steeply as the noise, and would spread the glow that much further.
    row[places.edgeWidth] = values.dissolveEdgeWidth * (0.25 + 0.75 * row[places.edge + 3]);
    if (!(span > 0)) return;
    const scene = mesh.getScene();
    // With a floating origin, the shader's world positions are measured from the eye.
    centerWorld.subtractToRef(scene.floatingOriginMode ? scene.floatingOriginOffset : Vector3.ZeroReadOnly, point);
    row[places.sweep + 3] = 0.5 - (x * point.x + y * point.y + z * point.z) / span;
    point.set(x / span, y / span, z / span).toArray(row, places.sweep);
  }

  private place(): void {
    this.measure(true);
    this.bounds.reConstruct(low, high);
  }

  /** Leaves the extent of what is shown in `low` and `high`. */
  private measure(withThinInstances: boolean): void {
    low.setAll(Infinity);
    high.setAll(-Infinity);
    for (let index = 0; index < this.meshes.length; index++) {
      const mesh = this.meshes[index];
      if (!mesh.isVisible || !mesh.isEnabled()) continue;
      const isThin = withThinInstances && this.thinInstance !== undefined;
      if (isThin && !readThinMatrix(sourceOf(mesh), this.thinInstance, world)) continue;
      if (isThin) world.multiplyToRef(mesh.getWorldMatrix(), world);
      else world.copyFrom(mesh.getWorldMatrix());
      const { vectors } = withThinInstances && !isThin ? posedBoxOf(mesh) : boxOf(mesh);
      for (let corner = 0; corner < vectors.length; corner++) {
        Vector3.TransformCoordinatesToRef(vectors[corner], world, point);
        low.minimizeInPlace(point);
        high.maximizeInPlace(point);
      }
    }
    if (low.x > high.x) high.copyFrom(low.setAll(0));
  }

  private measureUnit(mesh: AbstractMesh): number {
    this.measure(false);
    const { minimum, maximum } = sourceOf(mesh).geometry!.extend;
    // Bones may scale a mesh, as from centimetres to metres. Rounded, a mere pose leaves one pattern on all meshes.
    const stretch = (2 * boxOf(mesh).extendSize.length()) / Vector3.Distance(minimum, maximum);
    const skinScale = mesh.skeleton ? 10 ** Math.round(Math.log10(stretch)) : 1;
    const unit = (skinScale * Math.cbrt(Math.abs(mesh.getWorldMatrix().determinant()))) / Vector3.Distance(low, high);
    // A character that grows from nothing has no size yet.
    if (!(unit > 0 && unit < Infinity)) return 1;
    this.units.set(mesh, unit);
    return unit;
  }
}
