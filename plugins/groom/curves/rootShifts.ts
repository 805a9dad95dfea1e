// Carries hair along with the morph targets of the mesh that it grows on.
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { reviseShader } from "../../../src/babylon/shaderChoice.js";
import { VertexTable } from "../../../src/mesh/vertexTable.js";
import { texture, vector3 } from "../../../src/parameters/parameter.js";
import { nearestPlaces, valueAt, type Places } from "./surface.js";

export const shiftInternals = {
  /** The VertexTable of RootShifts, and its shape. */
  rootShifts: /* @__PURE__ */ texture({ lookup: "free", fallback: 0 }),
  rootShiftsShape: /* @__PURE__ */ vector3(),
};

interface ShiftInputs {
  rootShifts: BaseTexture | null;
  rootShiftsShape: Vector3;
}

/** How far the skin's morph targets have moved the place under each root. */
class RootShifts {
  /** Absent if no target moves any root, as with most facial expressions. */
  readonly table?: VertexTable;
  readonly geometry: Geometry | null;
  private readonly places: Places;
  /** The skin's vertices under any root. */
  private readonly vertices: Uint32Array;
  private readonly rest: FloatArray;
  private readonly moves: Float32Array;
  /** The targets that move a root, and their influences in the table. */
  private readonly targets: number[] = [];
  private readonly influences: Float64Array;
  readonly targetCount: number;

  constructor(
    owner: string,
    hair: Mesh,
    readonly manager: MorphTargetManager,
    roots: Float32Array,
  ) {
    const skin = hair.parent as Mesh;
    this.geometry = hair.geometry;
    this.targetCount = manager.numTargets;
    this.places = nearestPlaces(owner, skin, roots);
    this.vertices = Uint32Array.from(new Set(this.places.vertices));
    const rest = (this.rest = skin.getVerticesData("position")!);
    this.moves = new Float32Array(rest.length);
    for (let target = 0; target < manager.numTargets; target++) {
      const morphed = manager.getTarget(target).getPositions() ?? rest;
      const isMoved = (vertex: number) =>
        [0, 1, 2].some((axis) => morphed[3 * vertex + axis] !== rest[3 * vertex + axis]);
      if (this.vertices.some(isMoved)) this.targets.push(target);
    }
    this.influences = new Float64Array(this.targets.length);
    if (this.targets.length) this.table = new VertexTable("hair root shifts", hair.getScene(), roots.length / 3);
  }

  update(): void {
    const { manager, targets, influences, vertices, moves, rest, places, table } = this;
    let hasChanged = false;
    for (let index = 0; index < targets.length; index++) {
      const { influence } = manager.getTarget(targets[index]);
      hasChanged ||= influence !== influences[index];
      influences[index] = influence;
    }
    if (!hasChanged || !table) return;
    moves.fill(0);
    for (let index = 0; index < targets.length; index++) {
      const morphed = manager.getTarget(targets[index]).getPositions()!;
      for (let used = 0; influences[index] && used < vertices.length; used++) {
        for (let at = 3 * vertices[used]; at < 3 * vertices[used] + 3; at++)
          moves[at] += influences[index] * (morphed[at] - rest[at]) || 0;
      }
    }
    for (let root = 0; root < places.vertices.length / 3; root++) {
      for (let axis = 0; axis < 3; axis++) table.data[4 * root + axis] = valueAt(places, root, moves, 3, axis);
    }
    table.upload();
  }
}

/** Null for a mesh that has had some. */
const known = /* @__PURE__ */ new WeakMap<Mesh, RootShifts | null>();

/** Works from the hair's parent and its own vertices alone, so clones and loaded scenes need nothing saved. */
export class RootShiftInputs {
  /** @param readRoots gives the root of each entry of the table, in the hair's space */
  constructor(
    private readonly owner: string,
    private readonly inputs: ShiftInputs,
    private readonly readRoots: (hair: Mesh) => Float32Array,
  ) {}

  /** Points the inputs at a mesh's table, or at none. @returns whether that is a new one */
  choose(hair: Mesh): boolean {
    const skin = hair.parent as Mesh | null;
    const manager = (skin?.geometry && skin.morphTargetManager) || undefined;
    let shifts = known.get(hair);
    const isOutdated =
      shifts?.manager !== manager ||
      (!!shifts && (shifts.geometry !== hair.geometry || shifts.targetCount !== manager!.numTargets));
    if (isOutdated) {
      if (!known.has(hair)) hair.onDisposeObservable.addOnce(() => known.get(hair)?.table?.dispose());
      shifts?.table?.dispose();
      shifts = manager ? new RootShifts(this.owner, hair, manager, this.readRoots(hair)) : null;
      known.set(hair, shifts);
    }
    shifts?.update();
    this.inputs.rootShifts = shifts?.table?.texture ?? null;
    if (shifts?.table) this.inputs.rootShiftsShape = shifts.table.shape;
    return isOutdated;
  }

  bind(subMesh: SubMesh): void {
    if (this.choose(subMesh.getRenderingMesh())) reviseShader(subMesh);
  }
}
