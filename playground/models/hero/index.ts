import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CreateMaterial } from "../modelling/painting.js";
import { Surface } from "../modelling/surface.js";
import { AtlasUv, PaintFiles } from "./files.js";
import { Parts } from "./parts.js";

/** What {@link CreateDemoHero} makes. */
export interface DemoHero {
  /** Grey until it is given its files: `await ImportDota2TexturesAsync(files, root)`. */
  root: Mesh;
  /** A texture for every mask, the warps, a cube map and a vmat. */
  files: File[];
}

let files: File[] | undefined;

/** Builds the bust of a horned warden, 1.6 units tall, who faces -z. */
export function CreateDemoHero(scene: Scene): DemoHero {
  const { vertices, indices } = Surface.Join(
    Parts.map((part) => {
      const mapped = part.surface.map(({ u, v }) => AtlasUv(part, u, v));
      return part.place?.(mapped) ?? mapped;
    }),
  );
  const root = new Mesh("warden", scene);
  Object.assign(new VertexData(), {
    indices: [...indices],
    positions: vertices.flatMap(({ position }) => position.asArray()),
    normals: vertices.flatMap(({ normal }) => normal.asArray()),
    uvs: vertices.flatMap(({ u, v }) => [u, v]),
  }).applyToMesh(root);
  root.material = CreateMaterial("warden", "#808080", 0.6, scene);
  return { root, files: (files ??= PaintFiles(Parts)) };
}
