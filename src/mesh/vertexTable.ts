import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The width and height of a texture for so many texels. Dividing by a power of two is exact in a shader. */
function sidesFor(texels: number, maxSide: number): [width: number, height: number] {
  const width = Math.min(2 ** Math.ceil(Math.log2(Math.max(texels, 1)) / 2), maxSide);
  return [width, Math.max(Math.ceil(texels / width), 1)];
}

/** The most texels that a table can have on a scene's device. Shaders count in floats, which are exact up to 4096². */
export const maxTableTexels = (scene: Scene): number => Math.min(scene.getEngine().getCaps().maxTextureSize, 4096) ** 2;

/**
 * Numbers for each vertex, in a float texture that shaders read by `cmTablePlace` of vertexTable.vertex.glsl. Unlike
 * attributes it takes none of a draw's eight buffers or sixteen slots, and leaves the geometry as it is.
 */
export class VertexTable {
  /** Four numbers a texel, vertex after vertex. Call `upload` after changing them. */
  readonly data: Float32Array;
  /** The width, the height, and the texels of one vertex. */
  readonly shape: Vector3;
  private raw?: RawTexture;

  constructor(
    private readonly name: string,
    private readonly scene: Scene,
    vertexCount: number,
    texelsPerVertex = 1,
  ) {
    const [width, height] = sidesFor(vertexCount * texelsPerVertex, Math.sqrt(maxTableTexels(scene)));
    this.shape = new Vector3(width, height, texelsPerVertex);
    this.data = new Float32Array(4 * width * height);
  }

  /** Made from `data` on first use. */
  get texture(): RawTexture {
    if (this.raw) return this.raw;
    const { data, shape, scene } = this;
    const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
    this.raw = RawTexture.CreateRGBATexture(data, shape.x, shape.y, scene, false, false, nearest, float);
    this.raw.name = this.name;
    // Out of the scene's list, it is neither saved nor shown in inspectors.
    scene.removeTexture(this.raw);
    return this.raw;
  }

  upload(): void {
    this.raw?.update(this.data);
  }

  dispose(): void {
    this.raw?.dispose();
    this.raw = undefined;
  }
}
