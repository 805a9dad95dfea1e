import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { BufferlessDraw } from "../../../src/babylon/bufferlessDraw.js";
import { isClockwise } from "../../../src/babylon/materials.js";
import type { Draw } from "../../../src/passes/draws.js";
import type { PassState, SubMeshPass } from "../../../src/passes/subMeshPass.js";
import type { InkFeature } from "../inkFeature.js";
import type { Outline } from "../outline.js";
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
  if (!material.backFaceCulling) return 0;
  return (isClockwise(material, mesh) === mesh.getScene().useRightHandedSystem) === material.cullBackFaces ? -1 : 1;
}

/** Draws the edges of a mesh as ribbons, of six indices each. */
export class RibbonPainter {
  private readonly geometry: BufferlessDraw;
  /** The submesh that last drew a whole mesh's ribbons, and in which render. */
  private readonly leaders = new WeakMap<Mesh, { subMesh: SubMesh; renderId: number }>();

  constructor(private readonly scene: Scene) {
    this.geometry = new BufferlessDraw(scene.getEngine());
  }

  draw(draw: Draw, feature: InkFeature, pass: SubMeshPass, state: PassState): void {
    const { subMesh } = draw;
    const mesh = subMesh.getRenderingMesh();
    const ribbons = feature.ribbons!;
    const { firstEdge } = ribbons;
    const index = mesh.subMeshes.indexOf(subMesh);
    const isWhole = mesh.subMeshes.length > 1 && isOneInk(mesh, feature.outline!);
    if (isWhole && !this.leads(mesh, subMesh)) return;
    const from = isWhole ? 0 : firstEdge[index];
    const to = firstEdge[isWhole ? firstEdge.length - 1 : index + 1];
    if (!(to > from)) return;

    feature.internals.values.frontSign = frontSignOf(mesh, subMesh.getMaterial()!);
    ribbons.refresh();
    this.geometry.begin(mesh, ribbons.indexBuffer, 6 * from, 6 * (to - from));
    try {
      pass.draw(draw, feature.material, state, feature.outline, feature.version);
    } finally {
      this.geometry.end();
    }
  }

  dispose(): void {
    this.geometry.dispose();
  }

  /** Any of a mesh's submeshes may have been culled, so the first that comes up draws for all. */
  private leads(mesh: Mesh, subMesh: SubMesh): boolean {
    const renderId = this.scene.getRenderId();
    let leader = this.leaders.get(mesh);
    if (!leader) this.leaders.set(mesh, (leader = { subMesh, renderId }));
    if (leader.renderId !== renderId) leader.subMesh = subMesh;
    leader.renderId = renderId;
    return leader.subMesh === subMesh;
  }
}
