import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

export interface StripDraw {
  /** In vertices. */
  readonly start: number;
  readonly count: number;
  /** Called once the material is bound. @returns whether to draw */
  begin(subMesh: SubMesh): boolean;
  /** Called after each draw that did happen. */
  end(): void;
}

/** Has a mesh draw a range of its vertices as a triangle strip, whatever its material's fill mode. */
export function drawAsStrip(mesh: Mesh, strip: StripDraw): void {
  const engine = mesh.getEngine();
  const drawStock = mesh._draw.bind(mesh);
  mesh._draw = (subMesh: SubMesh, _fillMode: number, instances?: number) => {
    if (!strip.begin(subMesh)) return mesh;
    const { verticesStart, verticesCount } = subMesh;
    subMesh.verticesStart = strip.start;
    subMesh.verticesCount = strip.count;
    if (engine.isWebGPU && !engine.compatibilityMode) {
      // The draw is recorded once, so its range must come from a buffer.
      const context = (engine as WebGPUEngine)._currentDrawContext;
      context.enableIndirectDraw = true;
      context.setIndirectData(strip.count, instances || 1, strip.start, true);
    }
    drawStock(subMesh, Constants.MATERIAL_TriangleStripDrawMode, instances);
    subMesh.verticesStart = verticesStart;
    subMesh.verticesCount = verticesCount;
    strip.end();
    return mesh;
  };
}
