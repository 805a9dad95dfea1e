import type { Strands } from "../../groom/index.js";

/** A mesh of strands or cards as a few curves, and how its vertices follow them. All is in its rest space. */
export interface GuidedHair {
  readonly guides: Strands;
  /** For each point of each guide, a vertex of the mesh whose bones it takes. */
  readonly vertices: Uint32Array;
  /** See bindings.ts. */
  readonly bindings: Float32Array;
  /** 0 for cards. */
  readonly verticesPerStrand: number;
  /** The length of the longest guide. */
  readonly longest: number;
}
