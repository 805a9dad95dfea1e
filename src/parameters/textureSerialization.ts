import { InternalTextureSource } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { DecodeBase64ToBinary, EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";

type RawLayout = [
  width: number,
  height: number,
  format: number,
  mipMaps: boolean,
  invertY: boolean,
  sampling: number,
  type: number,
];

/** Babylon saves no pixels for a RawTexture, which generated ramps and packed masks are, so they are added here. */
export function serializeTexture(texture: BaseTexture): unknown {
  const internal = texture.getInternalTexture();
  if (internal?.source !== InternalTextureSource.Raw || !internal._bufferView) return texture.serialize(true);
  const { width, height, format, generateMipMaps, invertY, samplingMode, type } = internal;
  const layout: RawLayout = [width, height, format, generateMipMaps, invertY, samplingMode, type];
  const pixels = EncodeArrayBufferToBase64(internal._bufferView);
  return { ...(SerializationHelper.Serialize(texture) as object), layout, pixels };
}

export function parseTexture(
  source: { layout?: RawLayout; pixels?: string },
  scene: Scene,
  rootUrl: string,
): BaseTexture | null {
  if (!source.layout || !source.pixels) return Texture.Parse(source, scene, rootUrl);
  const [width, height, format, mipMaps, invertY, sampling, type] = source.layout;
  // Indexed by Babylon's texture types: unsigned byte, float, half float.
  const pixels = new ([Uint8Array, Float32Array, Uint16Array][type] ?? Uint8Array)(DecodeBase64ToBinary(source.pixels));
  const create = () => new RawTexture(pixels, width, height, format, scene, mipMaps, invertY, sampling, type);
  return SerializationHelper.Parse(create, source, scene, rootUrl);
}
