import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { versionsOf } from "../../../src/babylon/geometryVersions.js";
import { groupSurfaces } from "../../../src/mesh/surfaces.js";
import type { OutlineStyle } from "../parameters.js";
import { fitsTexture, RibbonData } from "./ribbonData.js";
import { selectEdges, type EdgeChoice } from "./selectEdges.js";
import { traceStrokes } from "./strokes.js";
import { readSurface } from "./surface.js";

const hasInnerLines = ({
  creaseAngle,
  materialBoundaries,
  colorBoundaries,
  openBorders,
  silhouetteOnly,
}: OutlineStyle) =>
  !silhouetteOnly && (creaseAngle !== null || materialBoundaries || colorBoundaries || openBorders === "always");

/** Whether a style draws ribbons along edges of the mesh. */
export const hasRibbons = (style: OutlineStyle): boolean =>
  style.method === "edges" || (style.method !== "screen" && hasInnerLines(style));

/** Says why a mesh cannot have ribbons. */
export function describeRibbonObstacle(mesh: Mesh): string | undefined {
  if (!fitsTexture(mesh)) return `mesh "${mesh.name}" is too large for edge lines. Split it, or use method "screen".`;
  return undefined;
}

function choiceOf(style: OutlineStyle, silhouettes: boolean): EdgeChoice {
  const isInside = !style.silhouetteOnly;
  return {
    creaseAngle: isInside ? style.creaseAngle : null,
    hardEdgesOnly: style.hardEdgesOnly,
    materialBoundaries: isInside && style.materialBoundaries,
    colorBoundaries: isInside && style.colorBoundaries,
    borders: style.openBorders !== "never",
    silhouettes,
    followsPose: true,
  };
}

/** Visits everything about a mesh that its edges depend on, in a fixed order, until `visit` returns false. */
function everyInput(mesh: Mesh, visit: (input: unknown) => boolean): boolean {
  const { geometry, subMeshes, morphTargetManager } = mesh;
  if (!visit(geometry) || !geometry) return false;
  if (!visit(versionsOf(geometry).shape)) return false;
  if (!visit(mesh.skeleton) || !visit(morphTargetManager) || !visit(morphTargetManager?.numTargets)) return false;
  if (!visit(subMeshes.length)) return false;
  for (const subMesh of subMeshes) if (!visit(subMesh.indexCount) || !visit(subMesh.getMaterial())) return false;
  return true;
}

function inputsOf(mesh: Mesh): unknown[] {
  const inputs: unknown[] = [];
  everyInput(mesh, (input) => !!inputs.push(input));
  return inputs;
}

/** The ribbons of meshes that form one surface. Clones share them. */
interface Extraction {
  readonly inputs: unknown[];
  /** For each mesh, or null if it has no edges to draw. */
  readonly ribbons: (RibbonData | null)[];
}

function extract(group: Mesh[], choice: EdgeChoice): (RibbonData | null)[] {
  const surface = readSurface(group);
  const edges = selectEdges(surface, choice);
  const fractions = traceStrokes(surface, edges);
  let to = 0;
  return group.map((_, part) => {
    const from = to;
    while (to < edges.halfEdges.length && surface.partOf[(edges.halfEdges[to] / 3) | 0] === part) to++;
    return to > from ? new RibbonData(surface, edges, fractions, part, from, to) : null;
  });
}

/** Keeps the ribbons of one outline's meshes. */
export class RibbonStore {
  private readonly entries = new Map<Mesh, { inputs: unknown[]; ribbons: RibbonData | null }>();
  /** By the id of their first geometry. */
  private extractions = new Map<number, Extraction[]>();
  /** The angle that the edges were chosen by. */
  private creaseAngle: number | null = null;
  private expected: unknown[] = [];
  private cursor = 0;
  private readonly matchesNext = (input: unknown) => input === this.expected[this.cursor++];

  /** @returns null for a mesh without edges to draw, and undefined if `update` has not seen it as it is now */
  find(mesh: Mesh, style: OutlineStyle): RibbonData | null | undefined {
    const entry = this.entries.get(mesh);
    // A new angle changes no shader, so nothing else reports it.
    if (!entry || style.creaseAngle !== this.creaseAngle) return undefined;
    this.expected = entry.inputs;
    this.cursor = 0;
    return everyInput(mesh, this.matchesNext) ? entry.ribbons : undefined;
  }

  /**
   * Extracts what is new among `meshes`, and frees what they no longer need.
   * @param linesSilhouette whether a mesh's ribbons include its silhouette
   */
  update(meshes: readonly Mesh[], style: OutlineStyle, linesSilhouette: (mesh: Mesh) => boolean): void {
    const previous = this.extractions;
    this.extractions = new Map();
    this.entries.clear();
    this.creaseAngle = style.creaseAngle;
    for (const mesh of meshes) this.entries.set(mesh, { inputs: inputsOf(mesh), ribbons: null });
    for (const group of groupSurfaces(meshes.filter((mesh) => mesh.geometry && !describeRibbonObstacle(mesh)))) {
      const choice = choiceOf(style, linesSilhouette(group[0]));
      const inputs = [JSON.stringify(choice), ...group.flatMap((mesh) => this.entries.get(mesh)!.inputs)];
      const isSame = (other: Extraction) =>
        other.inputs.length === inputs.length && other.inputs.every((input, index) => input === inputs[index]);
      const id = group[0].geometry!.uniqueId;
      const kept = this.extractions.get(id) ?? [];
      const found = kept.find(isSame) ?? previous.get(id)?.find(isSame) ?? { inputs, ribbons: extract(group, choice) };
      if (!kept.includes(found)) this.extractions.set(id, [...kept, found]);
      group.forEach((mesh, part) => (this.entries.get(mesh)!.ribbons = found.ribbons[part]));
    }
    for (const [id, all] of previous) {
      for (const extraction of all) {
        if (!this.extractions.get(id)?.includes(extraction))
          for (const ribbons of extraction.ribbons) ribbons?.dispose();
      }
    }
  }
}
