import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import type { PassState } from "../../../src/passes/subMeshPass.js";
import type { InkFeature } from "../inkFeature.js";
import type { Outline } from "../outline.js";
import { RibbonDraw } from "./ribbonDraw.js";
import { hasFaces } from "./surface.js";

/** Whether one material can draw the ribbons of all submeshes, since their own would ink them alike. */
function isOneInk(mesh: Mesh, { albedoMix, lightingMix }: Outline): boolean {
  if (albedoMix !== null || lightingMix !== null) return false;
  const first = mesh.subMeshes[0].getMaterial();
  for (const subMesh of mesh.subMeshes) {
    const material = subMesh.getMaterial();
    if (!material || !hasFaces(material) || material.backFaceCulling !== first?.backFaceCulling) return false;
    if (material.needAlphaTestingForMesh(mesh) || material.needAlphaBlendingForMesh(mesh)) return false;
  }
  return true;
}

function frontSignOf(mesh: Mesh, material: Material): number {
  const isClockwise = material._getEffectiveOrientation(mesh) === Material.ClockWiseSideOrientation;
  if (!material.backFaceCulling) return 0;
  return (isClockwise === mesh.getScene().useRightHandedSystem) === material.cullBackFaces ? -1 : 1;
}

/** Draws the edges of a mesh as blended ribbons. */
export class RibbonPainter {
  private readonly geometry: RibbonDraw;
  private readonly state: PassState = { faces: "both", zOffset: 0 };
  /** The submesh that last drew a whole mesh's ribbons, and when. */
  private readonly leaders = new WeakMap<Mesh, { subMesh: SubMesh; round: number }>();
  private round = 0;

  constructor(private readonly scene: Scene) {
    this.geometry = new RibbonDraw(scene.getEngine());
  }

  /** Call before going through the submeshes of a pass. */
  beginRound(): void {
    this.round++;
  }

  draw(
    subMesh: SubMesh,
    feature: InkFeature,
    outline: Outline,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
    stencil: IStencilState | undefined,
  ): void {
    const mesh = subMesh.getRenderingMesh();
    const ribbons = feature.ribbons!;
    const { firstEdge } = ribbons;
    const index = mesh.subMeshes.indexOf(subMesh);
    const isWhole = mesh.subMeshes.length > 1 && isOneInk(mesh, outline);
    if (isWhole && !this.leads(mesh, subMesh)) return;
    const from = isWhole ? 0 : firstEdge[index];
    const to = firstEdge[isWhole ? firstEdge.length - 1 : index + 1];
    if (!(to > from)) return;

    const engine = this.scene.getEngine();
    feature.internals.values.frontSign = frontSignOf(mesh, subMesh.getMaterial()!);
    ribbons.refresh();
    this.state.stencil = stencil;
    // The soft rim of one ribbon must not hide the core of the next, so ink and depth are never written together.
    const alphaMode = engine.getAlphaMode();
    const wroteDepth = engine.getDepthWrite();
    // Depth peeling blends by an equation of its own, which setting any mode would undo.
    const setsMode = engine.getColorWrite() && !subMesh.materialDefines?.ORDER_INDEPENDENT_TRANSPARENCY;
    if (setsMode) engine.setAlphaMode(Constants.ALPHA_COMBINE, true);
    engine.setDepthWrite(!engine.getColorWrite());
    this.geometry.begin(mesh, ribbons, from, to);
    const pass = engine.getColorWrite() ? outline.ribbonPass : outline.shieldPass;
    pass.draw(subMesh, feature.material, this.state, placed, batch);
    this.geometry.end();
    if (setsMode) engine.setAlphaMode(alphaMode, true);
    engine.setDepthWrite(wroteDepth);
  }

  dispose(): void {
    this.geometry.dispose();
  }

  /** Any of a mesh's submeshes may have been culled, so the first that comes up draws for all. */
  private leads(mesh: Mesh, subMesh: SubMesh): boolean {
    let leader = this.leaders.get(mesh);
    if (!leader) this.leaders.set(mesh, (leader = { subMesh, round: this.round }));
    if (leader.round !== this.round) leader.subMesh = subMesh;
    leader.round = this.round;
    return leader.subMesh === subMesh;
  }
}
