import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { MirrorWeights, type Weights } from "./skinWeights.js";

/** One vertex of a {@link Surface}. */
export interface Vertex {
  position: Vector3;
  normal: Vector3;
  u: number;
  v: number;
  weights: Weights;
  /** Linear-space tint of the albedo. */
  color?: Color3;
}

/** Triangles in Babylon's winding order. Methods return a new surface, so that a part can be placed many times. */
export class Surface {
  constructor(
    readonly vertices: readonly Vertex[],
    readonly indices: readonly number[],
  ) {}

  /** Gathers surfaces into one, without welding them. */
  static Join(surfaces: readonly Surface[]): Surface {
    const vertices: Vertex[] = [];
    const indices: number[] = [];
    for (const surface of surfaces) {
      for (const index of surface.indices) indices.push(index + vertices.length);
      for (const vertex of surface.vertices) vertices.push(vertex);
    }
    return new Surface(vertices, indices);
  }

  /** Replaces some attributes of every vertex. */
  map(change: (vertex: Vertex) => Partial<Vertex>): Surface {
    return new Surface(
      this.vertices.map((vertex) => ({ ...vertex, ...change(vertex) })),
      this.indices,
    );
  }

  /** Binds to one bone, or to weights that vary with position. */
  skin(binding: string | ((position: Vector3) => Weights)): Surface {
    return this.map(({ position }) => ({
      weights: typeof binding === "string" ? { [binding]: 1 } : binding(position),
    }));
  }

  /** Applies a rotation, translation, reflection or uniform scale. */
  transform(matrix: Matrix): Surface {
    const { vertices } = this.map(({ position, normal }) => ({
      position: Vector3.TransformCoordinates(position, matrix),
      normal: Vector3.TransformNormal(normal, matrix).normalize(),
    }));
    return new Surface(vertices, matrix.determinant() < 0 ? [...this.indices].reverse() : this.indices);
  }

  /** Translates. */
  move(x: number, y: number, z: number): Surface {
    return this.transform(Matrix.Translation(x, y, z));
  }

  /** Adds the reflection in x = 0, bound to the bones of the other side. */
  paired(): Surface {
    const twin = this.transform(Matrix.Scaling(-1, 1, 1)).map(({ weights }) => ({ weights: MirrorWeights(weights) }));
    return Surface.Join([this, twin]);
  }
}
