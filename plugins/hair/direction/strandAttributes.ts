import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { reviseShader } from "../../../src/babylon/shaderChoice.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { whileLoading } from "../../../src/textures/whileLoading.js";
import { downOf } from "../cards/head.js";
import { readPicture } from "./readPicture.js";
import { strandKinds, strandStride, writeStrandData, type HairGeometry } from "./strandData.js";

/** The attributes of one geometry. They share a buffer, since WebGPU offers a draw only eight. */
interface Prepared {
  /** The buffers that they were made for. */
  readonly positions: unknown;
  readonly uvs: unknown;
  readonly data: Float32Array;
  /** The materials whose triangles are written, each with the texture that was read for it. */
  readonly users: Map<Material, BaseTexture | null>;
}

const prepared = /* @__PURE__ */ new WeakMap<Geometry, Prepared>();

/** Textures smaller than this are swatches, with no strands to follow. */
const minPictureSize = 32;

function upload(geometry: Geometry, data: Float32Array): void {
  const buffer = new Buffer(geometry.getEngine(), data, false, strandStride);
  for (const [at, kind] of strandKinds.entries()) {
    const layout = { offset: 4 * at, size: 4, stride: strandStride, takeBufferOwnership: true };
    geometry.setVerticesBuffer(new VertexBuffer(geometry.getEngine(), buffer, kind, layout));
  }
}

function readHair(mesh: Mesh, material: Material): HairGeometry {
  const { positions, indices } = readTriangles(mesh);
  const own = mesh.subMeshes.filter((subMesh) => subMesh.getMaterial() === material && subMesh.indexCount);
  const parts = own.flatMap(({ indexStart, indexCount }) => [...indices.slice(indexStart, indexStart + indexCount)]);
  return { positions, uvs: mesh.getVerticesData("uv"), indices: own.length ? parts : indices, down: downOf(mesh) };
}

/**
 * Gives a mesh the attributes that vertex.glsl reads, unless it has them.
 * @param texture shows which way the strands run
 */
export function addStrandAttributes(mesh: Mesh, material: Material, texture: BaseTexture | null): void {
  const geometry = mesh.geometry!;
  const positions = geometry.getVertexBuffer("position");
  const uvs = geometry.getVertexBuffer("uv");
  let state = prepared.get(geometry);
  if (!state || state.positions !== positions || state.uvs !== uvs) {
    state = { positions, uvs, data: new Float32Array(strandStride * geometry.getTotalVertices()), users: new Map() };
    prepared.set(geometry, state);
  }
  if (state.users.get(material) === texture) return;
  state.users.set(material, texture);
  const hair = readHair(mesh, material);
  writeStrandData(state.data, hair);
  upload(geometry, state.data);
  // An engine without a canvas draws nothing, and has no pixels to read.
  const isReadable = texture && !texture.isRenderTarget && geometry.getEngine().getRenderingCanvas();
  if (!isReadable || !uvs || texture.coordinatesIndex) return;

  // The direction found from the mesh serves until the texture has been read back.
  const { data, users } = state;
  whileLoading(mesh.getScene(), "HairPlugin", async () => {
    const pixels = await readPicture(texture);
    const isWanted = !geometry.isDisposed() && prepared.get(geometry) === state && users.get(material) === texture;
    if (!isWanted || Math.min(pixels.width, pixels.height) < minPictureSize) return;
    writeStrandData(data, hair, { ...pixels, transform: texture.getTextureMatrix().m });
    upload(geometry, data);
    // WebGPU may have recorded the old buffer with a frozen draw.
    for (const user of geometry.meshes) user.subMeshes?.forEach(reviseShader);
  });
}

/** Removes the attributes from every geometry that only this material needed them on. */
export function releaseStrandAttributes(material: Material): void {
  for (const geometry of material.getScene().geometries) {
    const users = prepared.get(geometry)?.users;
    if (!users?.delete(material) || users.size) continue;
    prepared.delete(geometry);
    for (const kind of strandKinds) geometry.removeVerticesData(kind);
  }
}
