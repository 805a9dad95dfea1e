import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { DecodeBase64ToBinary, EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { makePortable } from "../../src/babylon/rawTextures.js";
import type { Pixels } from "../../src/textures/readTexture.js";

/**
 * `map`: repeats and has mipmaps; its top row lies at v = 0, or at v = 1 in a `flippedMap`. `table`: clamps.
 * `cube` and `volume`: square faces or slices, one below the other.
 */
export type Layout = "map" | "flippedMap" | "table" | "cube" | "volume";

// Babylon's constants, without the weight of their class.
const [rgba, unsignedByte, bilinear, trilinear, clamp, repeat] = [5, 0, 2, 3, 0, 1];
/** Bilinear filtering within the nearest mip level. */
export const nearestMip = 11;

function createRaw({ width, height, data }: Pixels, layout: Layout, scene: Scene): BaseTexture {
  if (layout === "volume") return new RawTexture3D(data, width, width, width, rgba, scene, false, false, bilinear);
  if (layout === "cube") {
    const faces = [0, 1, 2, 3, 4, 5].map((face) =>
      data.slice(face * width * width * 4, (face + 1) * width * width * 4),
    );
    return new RawCubeTexture(scene, faces, width, rgba, unsignedByte, true, false, nearestMip);
  }
  const isMap = layout !== "table";
  return new RawTexture(data, width, height, rgba, scene, isMap, layout === "flippedMap", isMap ? trilinear : bilinear);
}

export const pixelTextureType = "BABYLON.Dota2PixelTexture";

/**
 * A raw texture that survives cloning and saving.
 * @param pixels with the top row first
 */
export function createPixelTexture(name: string, pixels: Pixels, layout: Layout, scene: Scene): BaseTexture {
  const texture = createRaw(pixels, layout, scene);
  texture.name = name;
  texture.wrapU = texture.wrapV = texture.wrapR = /map/i.test(layout) ? repeat : clamp;
  return makePortable(texture, (each) => ({
    ...(SerializationHelper.Serialize(each) as object),
    customType: pixelTextureType,
    content: { ...pixels, layout, data: EncodeArrayBufferToBase64(pixels.data) },
  }));
}

interface Saved {
  name: string;
  content: { width: number; height: number; layout: Layout; data: string };
}

/** What Babylon calls to load such a texture, once registered under `pixelTextureType`. */
export const pixelTextureParser = {
  Parse(saved: Saved, scene: Scene): BaseTexture {
    const { width, height, layout, data } = saved.content;
    const pixels = { width, height, data: new Uint8Array(DecodeBase64ToBinary(data)) };
    return SerializationHelper.Parse(() => createPixelTexture(saved.name, pixels, layout, scene), saved, scene);
  },
};
