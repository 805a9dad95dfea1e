import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { reportError } from "../../../src/errors.js";
import { keepHighlightMarks } from "../../../src/babylon/highlightMarks.js";

/** What the next draw of a mesh covers. The plugin fills it in as it is bound. */
export interface StrandDraw {
  start: number;
  /** In vertices. 0 in passes that do not run the plugin, where the ribbons would have no width. */
  count: number;
  isBlended: boolean;
  /** A bone that moves the hair, if it has any. */
  readonly bone?: number;
}

const draws = /* @__PURE__ */ new WeakMap<Mesh, StrandDraw>();

/**
 * Has a mesh draw a range of its vertices as a blended strip. To Babylon it stays an alpha-tested mesh, since it casts
 * no shadows from blended ones.
 */
export function strandDrawOf(mesh: Mesh, pluginName: string): StrandDraw {
  const known = draws.get(mesh);
  if (known) return known;
  const draw = {
    start: 0,
    count: 0,
    isBlended: false,
    bone: mesh.getVertexBuffer("matricesIndices")?.getFloatData(1)?.[0],
  };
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
    // Not the alpha mode, which Babylon leaves at a false value when it wipes its caches.
    const blends = draw.isBlended && !engine.alphaState.alphaBlend;
    subMesh.verticesStart = draw.start;
    subMesh.verticesCount = draw.count;
    if (blends) engine.setAlphaMode(Constants.ALPHA_COMBINE, true);
    const mask = keepHighlightMarks(mesh.getScene());
    if (engine.isWebGPU && !engine.compatibilityMode) {
      // The draw is recorded once, so its range must come from a buffer.
      const context = (engine as WebGPUEngine)._currentDrawContext;
      context.enableIndirectDraw = true;
      context.setIndirectData(draw.count, instances || 1, draw.start, true);
    }
    drawStock(subMesh, Constants.MATERIAL_TriangleStripDrawMode, instances);
    engine.stencilState.mask = mask;
    if (blends) engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
    subMesh.verticesStart = verticesStart;
    subMesh.verticesCount = verticesCount;
    draw.count = 0;
    return mesh;
  };
  return draw;
}
