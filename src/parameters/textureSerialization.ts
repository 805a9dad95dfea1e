import { InternalTextureSource } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { DecodeBase64ToBinary, EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { keepPixels, pixelsOf } from "../babylon/rawTextures.js";

type RawLayout = [
  width: number,
  height: number,
  format: number,
  mipMaps: boolean,
  invertY: boolean,
  sampling: number,
  type: number,
];

interface SavedTexture {
  layout?: RawLayout;
  /** In base 64. A cube has a list of faces. */
  pixels?: string | string[];
  /** Of a volume only. */
  depth?: number;
}

function encodePixels(texture: BaseTexture): SavedTexture["pixels"] {
  const source = texture.getInternalTexture()?.source;
  const { view, faces } = pixelsOf(texture);
  // A cube or volume from a file, such as an HDR, or from `makePortable` saves itself.
  const savesItself = !!(texture as { url?: string }).url || Object.hasOwn(texture, "serialize");
  if (source !== InternalTextureSource.Raw && savesItself) return undefined;
  if (source === InternalTextureSource.CubeRaw) return faces?.map(EncodeArrayBufferToBase64);
  const isRaw = source === InternalTextureSource.Raw || source === InternalTextureSource.Raw3D;
  return isRaw && view ? EncodeArrayBufferToBase64(view) : undefined;
}

/** Babylon saves no pixels for a raw texture, which generated ramps and packed masks are, so they are added here. */
export function serializeTexture(texture: BaseTexture): unknown {
  const pixels = encodePixels(texture);
  if (!pixels) return texture.serialize(true);
  const { width, height, depth, format, generateMipMaps, invertY, samplingMode, type } = texture.getInternalTexture()!;
  const layout: RawLayout = [width, height, format, generateMipMaps, invertY, samplingMode, type];
  return { ...(SerializationHelper.Serialize(texture) as object), layout, pixels, ...(texture.is3D && { depth }) };
}

function createRaw({ layout, pixels, depth }: SavedTexture, scene: Scene): BaseTexture {
  const [width, height, format, mipMaps, invertY, sampling, type] = layout!;
  // Indexed by Babylon's texture types: unsigned byte, float, half float.
  const decode = (text: string) =>
    new ([Uint8Array, Float32Array, Uint16Array][type] ?? Uint8Array)(DecodeBase64ToBinary(text));
  // Babylon's classes for raw cubes and volumes would add to every bundle.
  const engine = scene.getEngine();
  if (Array.isArray(pixels)) {
    const faces = pixels.map(decode);
    return new BaseTexture(
      scene,
      engine.createRawCubeTexture(faces, width, format, type, mipMaps, invertY, sampling, null),
    );
  }
  const data = decode(pixels!);
  const texture = depth
    ? new BaseTexture(
        scene,
        engine.createRawTexture3D(data, width, height, depth, format, mipMaps, invertY, sampling, null, type),
      )
    : new RawTexture(data, width, height, format, scene, mipMaps, invertY, sampling, type);
  return keepPixels(texture, data);
}

export function parseTexture(source: SavedTexture, scene: Scene, rootUrl: string): BaseTexture | null {
  if (!source.layout || !source.pixels) return Texture.Parse(source, scene, rootUrl);
  return SerializationHelper.Parse(() => createRaw(source, scene), source, scene, rootUrl);
}
