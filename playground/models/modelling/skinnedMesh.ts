import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { Rig } from "./rig.js";
import type { Surface, Vertex } from "./surface.js";

const InfluencesPerVertex = 4;

/** Uploads a surface whose every vertex has weights. */
export function CreateSkinnedMesh(name: string, surface: Surface, rig: Rig): Mesh {
  const data = new VertexData();
  data.indices = [...surface.indices];
  data.positions = Pack(surface, 3, ({ position }) => position.asArray());
  data.normals = Pack(surface, 3, ({ normal }) => normal.asArray());
  data.uvs = Pack(surface, 2, ({ u, v }) => [u, v]);
  if (surface.vertices.some(({ color }) => color)) {
    data.colors = Pack(surface, 4, ({ color = Color3.White() }) => [color.r, color.g, color.b, 1]);
  }

  const influences = surface.vertices.map(({ weights }) =>
    Object.entries(weights)
      .sort((a, b) => b[1] - a[1])
      .slice(0, InfluencesPerVertex),
  );
  data.matricesIndices = Pack(surface, InfluencesPerVertex, (_, i) => influences[i].map(([bone]) => rig.indexOf(bone)));
  data.matricesWeights = Pack(surface, InfluencesPerVertex, (_, i) => {
    const total = influences[i].reduce((sum, [, weight]) => sum + weight, 0);
    return influences[i].map(([, weight]) => weight / total);
  });

  const mesh = new Mesh(name, rig.skeleton.getScene());
  data.applyToMesh(mesh);
  mesh.skeleton = rig.skeleton;
  return mesh;
}

/** Adds a morph target from a variant of the mesh's surface that has the same vertices in the same order. */
export function AddMorphTarget(mesh: Mesh, name: string, surface: Surface): MorphTarget {
  const target = new MorphTarget(name, 0, mesh.getScene());
  target.setPositions(Pack(surface, 3, ({ position }) => position.asArray()));
  target.setUVs(Pack(surface, 2, ({ u, v }) => [u, v]));
  const manager = (mesh.morphTargetManager ??= new MorphTargetManager(mesh.getScene()));
  manager.addTarget(target);
  // A fixed count keeps the shader from being recompiled whenever an influence leaves zero.
  manager.numMaxInfluencers = manager.numTargets;
  return target;
}

function Pack(surface: Surface, stride: number, read: (vertex: Vertex, index: number) => number[]): Float32Array {
  const packed = new Float32Array(surface.vertices.length * stride);
  surface.vertices.forEach((vertex, index) => packed.set(read(vertex, index), index * stride));
  return packed;
}
