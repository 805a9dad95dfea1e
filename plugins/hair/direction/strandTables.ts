import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { reviseShader } from "../../../src/babylon/shaderChoice.js";
import { reportError } from "../../../src/errors.js";
import { maxTableTexels, VertexTable } from "../../../src/mesh/vertexTable.js";
import { GeometryCache } from "../../../src/passes/geometryCache.js";
import type { Pixels } from "../../../src/textures/readTexture.js";
import { whileLoading } from "../../../src/textures/whileLoading.js";
import { HeadTracker } from "../cards/headTracker.js";
import { readHairGeometry } from "./hairGeometry.js";
import { readPicture } from "./readPicture.js";
import { strandStride, writeStrandData } from "./strandData.js";

/** Textures smaller than this are swatches, with no strands to follow. */
const minPictureSize = 32;
const texelsPerVertex = strandStride / 4;

/** What vertex.glsl reads of one geometry. */
export interface StrandTable {
  readonly table: VertexTable;
  /** The head's centre and radius in the mesh's space. The radius is 0 if there is no head. */
  readonly head: Vector4;
  readonly tracker?: HeadTracker;
  /** The vertices have moved since the table was written. */
  hasMoved: boolean;
  isDisposed: boolean;
  dispose(): void;
}

/** The strand directions of the meshes that one material draws. Their geometries stay as they are. */
export class StrandTables {
  private readonly cache = new GeometryCache<StrandTable>({
    create: (group) => group.map((mesh) => this.create(mesh)),
    refresh: (group, items) => group.forEach((mesh, at) => this.follow(mesh, items[at])),
  });
  private texture: BaseTexture | null = null;
  /** Kept only for meshes that are analysed again, since it may be large. */
  private picture?: Pixels;
  private readonly analysed = new WeakSet<Mesh>();

  constructor(private readonly material: Material) {}

  /** @param texture shows which way the strands run */
  readFrom(texture: BaseTexture | null): void {
    if (texture === this.texture) return;
    this.dispose();
    this.texture = texture;
  }

  /** @returns nothing if the device cannot hold the table */
  get(mesh: Mesh): StrandTable | undefined {
    const most = maxTableTexels(mesh.getScene()) / texelsPerVertex;
    if (mesh.getTotalVertices() <= most) return this.cache.get(mesh);
    const problem = `mesh "${mesh.name}" has more than the ${most} vertices that this device allows for hair. Split it.`;
    return void reportError(mesh, "HairPlugin", problem);
  }

  dispose(): void {
    this.cache.release();
    this.picture = undefined;
  }

  private create(mesh: Mesh): StrandTable {
    const { texture } = this;
    const scene = mesh.getScene();
    const hair = readHairGeometry(mesh, this.material);
    const table = new VertexTable("hair directions", scene, mesh.getTotalVertices(), texelsPerVertex);
    const write = (pixels?: Pixels) => {
      const hasStrands = pixels && Math.min(pixels.width, pixels.height) >= minPictureSize;
      const picture = hasStrands ? { ...pixels, transform: texture!.getTextureMatrix().m } : undefined;
      return writeStrandData(table.data, hair, picture);
    };
    // An engine without a canvas draws nothing, and has no pixels to read.
    const isReadable =
      !!hair.uvs &&
      !!texture &&
      !texture.isRenderTarget &&
      !texture.coordinatesIndex &&
      !!scene.getEngine().getRenderingCanvas();
    const found = write(isReadable ? this.picture : undefined);
    const head = found?.head.isFound ? found.head : undefined;
    const item: StrandTable = {
      table,
      head: head ? Vector4.FromVector3(head.center, head.radius) : Vector4.Zero(),
      tracker: head && new HeadTracker(head, hair),
      hasMoved: false,
      isDisposed: false,
      dispose: () => ((item.isDisposed = true), table.dispose()),
    };
    // The mesh may be posed already.
    item.tracker?.follow(mesh.getVerticesData("position")!, item.head);
    const isRepeat = this.analysed.has(mesh);
    this.analysed.add(mesh);
    if (!isReadable || this.picture) return item;

    // The direction found from the mesh serves until the texture has been read back.
    whileLoading(scene, "HairPlugin", async () => {
      const pixels = await readPicture(texture);
      if (isRepeat && this.texture === texture) this.picture = pixels;
      if (item.isDisposed) return;
      write(pixels);
      table.upload();
    });
    return item;
  }

  private follow(mesh: Mesh, item: StrandTable): void {
    item.tracker?.follow(mesh.getVerticesData("position")!, item.head);
    if (!item.hasMoved) for (const user of mesh.geometry!.meshes) user.subMeshes?.forEach(reviseShader);
    item.hasMoved = true;
  }
}
