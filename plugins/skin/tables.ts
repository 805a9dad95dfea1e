import type { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { materialsOf } from "../../src/mesh/collectMeshes.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";
import { GeometryCache } from "../../src/passes/geometryCache.js";
import { bakeShapes, shapeSize } from "./bake/shapes.js";
import { createDiffusionTable } from "./diffusionTable.js";

function createShapes(group: readonly Mesh[]): VertexTable[] {
  return bakeShapes(group.map(outerSide)).map((shapes, index) => {
    const mesh = group[index];
    const table = new VertexTable(`${mesh.name} skin`, mesh.getScene(), shapes.length / shapeSize, shapeSize / 4);
    table.data.set(shapes);
    return table;
  });
}

const tablesOfScenes = /* @__PURE__ */ new WeakMap<Scene, SkinTables>();

/** The textures that all skin of a scene shares. They go with its last plugin. */
export class SkinTables {
  /** Vertices that move on every frame keep their numbers, as under morphs and bones. */
  readonly shapes = new GeometryCache<VertexTable>({ create: createShapes, refresh() {} });
  readonly diffusion: RawTexture;
  private readonly materials = new Set<unknown>();

  static acquire(scene: Scene, material: object): SkinTables {
    const tables = tablesOfScenes.get(scene) ?? new SkinTables(scene);
    tablesOfScenes.set(scene, tables);
    tables.materials.add(material);
    return tables;
  }

  private constructor(private readonly scene: Scene) {
    this.diffusion = createDiffusionTable(scene);
  }

  /** Bakes a mesh together with its siblings of skin, so that no seam shows between a head and its body. */
  prepare(mesh: Mesh): void {
    const siblings = mesh.parent?.getChildMeshes<Mesh>(true) ?? [];
    const isSkin = (other: Mesh) => !other.isAnInstance && materialsOf(other).some((each) => this.materials.has(each));
    this.shapes.prepare(siblings.includes(mesh) ? siblings.filter(isSkin) : [mesh]);
  }

  release(material: object): void {
    if (!this.materials.delete(material) || this.materials.size) return;
    tablesOfScenes.delete(this.scene);
    this.shapes.release();
    this.diffusion.dispose();
  }
}
