import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { reportError } from "../../../src/errors.js";

/** What the next draw of a mesh covers. The plugin fills it in as it is bound. */
export interface StrandDraw {
  start: number;
  /** In vertices. 0 in passes that do not run the plugin, where the ribbons would have no width. */
  count: number;
  isBlended: boolean;
}

const draws = /* @__PURE__ */ new WeakMap<Mesh, StrandDraw>();

/**
 * Has a mesh draw a range of its vertices as a blended strip. To Babylon it stays an alpha-tested mesh, since it casts
 * no shadows from blended ones.
 */
export function strandDrawOf(mesh: Mesh, pluginName: string): StrandDraw {
  const known = draws.get(mesh);
  if (known) return known;
  const draw = { start: 0, count: 0, isBlended: false };
  draws.set(mesh, draw);
  const engine = mesh.getEngine();
  const drawStock = mesh._draw.bind(mesh);
  mesh._draw = (subMesh: SubMesh, _fillMode: number, instances?: number) => {
    if (!mesh.material?.pluginManager?.getPlugin(pluginName)) {
      reportError(
        mesh,
        pluginName,
        `mesh "${mesh.name}" holds strands, which its material cannot draw. Give that material a HairPlugin and then this plugin.`,
      );
    }
    if (!draw.count) return mesh;
    const { verticesStart, verticesCount } = subMesh;
    const mode = engine.getAlphaMode();
    const blends = draw.isBlended && mode === Constants.ALPHA_DISABLE;
    subMesh.verticesStart = draw.start;
    subMesh.verticesCount = draw.count;
    if (blends) engine.setAlphaMode(Constants.ALPHA_COMBINE, true);
    drawStock(subMesh, Constants.MATERIAL_TriangleStripDrawMode, instances);
    if (blends) engine.setAlphaMode(mode, true);
    subMesh.verticesStart = verticesStart;
    subMesh.verticesCount = verticesCount;
    draw.count = 0;
    return mesh;
  };
  return draw;
}

const inView = /* @__PURE__ */ new Vector3();

/** Clip units for each unit of the mesh's own space, on the near side of a mesh or an instance. */
function magnification(placed: AbstractMesh): number {
  const scene = placed.getScene();
  const projection = scene.getProjectionMatrix().m;
  const { centerWorld, radiusWorld } = placed.getBoundingInfo().boundingSphere;
  const depth = Math.abs(Vector3.TransformCoordinatesToRef(centerWorld, scene.getViewMatrix(), inView).z);
  // The sphere of thin instances holds them all.
  const near = Math.max(depth - radiusWorld * (placed.hasThinInstances ? 1 : 0.3), 0);
  const scale =
    Vector3.TransformNormalFromFloatsToRef(1, 1, 1, placed.getWorldMatrix(), inView).length() / Math.sqrt(3);
  return Math.abs(scale * projection[5]) / (projection[15] ? 1 : near);
}

/** The same for whichever of a mesh and its instances looks largest, since they are drawn together. */
export function largestMagnification(mesh: Mesh): number {
  let largest = magnification(mesh);
  for (const instance of mesh.instances) largest = Math.max(largest, magnification(instance));
  return largest;
}
