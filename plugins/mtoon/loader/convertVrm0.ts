// The material properties of VRM 0.x as core glTF and MToon 1.0, by the rules of UniVRM's migration. Defaults are those
// of the 0.x shader.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Json, PropertyReader } from "../../../src/gltf/propertyReader.js";
import { float, integer } from "../../../src/parameters/parameter.js";
import type { MaterialDescription } from "./description.js";

export interface Vrm0Material {
  /** Replaces these properties of the glTF material. */
  core: Json;
  /** A VRMC_materials_mtoon object, unless the shader is unlit. */
  mtoon?: Json;
  /** 0 opaque, 1 masked, 2 blended, 3 blended with depth writes. */
  blendMode: number;
  /** Unity's render queue. */
  queue: number;
  transform: MaterialDescription["transform"];
}

const anyNumber = float(0, [-1e6, 1e6]);
const unlitBlendModes = ["", "VRM/UnlitCutout", "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite"];

/** The three dictionaries of a Unity material. */
function dictionariesOf(properties: PropertyReader) {
  const floats = properties.child("floatProperties");
  const vectors = properties.child("vectorProperties");
  const textures = properties.child("textureProperties");
  const number = (name: string, initial: number) => floats.value(name, anyNumber) ?? initial;
  // Unity keeps numbers that its sliders would not allow, so they are no fault of the file.
  const rgb = (name: string, initial: number[]) =>
    (vectors.numbers(name, 3) ?? initial).slice(0, 3).map((value) => Math.max(value, 0));
  return {
    vectors,
    number,
    rgb,
    fraction: (name: string, initial: number) => Clamp(number(name, initial)),
    mode: (name: string, last: number, initial = 0) => floats.value(name, integer(0, [0, last])) ?? initial,
    srgb: (name: string, initial = [0, 0, 0]) => Color3.FromArray(rgb(name, initial)).toLinearSpace(true).asArray(),
    texture: (name: string) => {
      const index = textures.textureIndex(name);
      return index === undefined ? undefined : { index };
    },
  };
}

function convertShading({ number, fraction, mode, srgb, texture }: ReturnType<typeof dictionariesOf>): Json {
  // The old ramp runs from N·L = shift over twice this width.
  const shift = Clamp(number("_ShadeShift", 0), -1, 1);
  const halfWidth = ((1 - shift) * (1 - fraction("_ShadeToony", 0.9))) / 2;
  const widthMode = mode("_OutlineWidthMode", 2);
  return {
    specVersion: "1.0",
    shadeColorFactor: srgb("_ShadeColor", [0.97, 0.81, 0.86]),
    shadeMultiplyTexture: texture("_ShadeTexture") ?? texture("_MainTex"),
    shadingShiftFactor: -shift - halfWidth,
    shadingToonyFactor: 1 - halfWidth,
    giEqualizationFactor: 1 - fraction("_IndirectLightIntensity", 0.1),
    matcapTexture: texture("_SphereAdd"),
    parametricRimColorFactor: srgb("_RimColor"),
    parametricRimFresnelPowerFactor: Math.max(number("_RimFresnelPower", 1), 0),
    parametricRimLiftFactor: number("_RimLift", 0),
    rimMultiplyTexture: texture("_RimTexture"),
    outlineWidthMode: ["none", "worldCoordinates", "screenCoordinates"][widthMode],
    // Centimetres, or hundredths of half the viewport's height.
    outlineWidthFactor: Math.max(number("_OutlineWidth", 0.5), 0) / (widthMode === 2 ? 200 : 100),
    outlineWidthMultiplyTexture: texture("_OutlineWidthTexture"),
    outlineColorFactor: srgb("_OutlineColor"),
    outlineLightingMixFactor: mode("_OutlineColorMode", 1) * fraction("_OutlineLightingMix", 1),
    uvAnimationScrollXSpeedFactor: number("_UvAnimScrollX", 0),
    uvAnimationScrollYSpeedFactor: -number("_UvAnimScrollY", 0),
    uvAnimationRotationSpeedFactor: 2 * Math.PI * number("_UvAnimRotation", 0),
    uvAnimationMaskTexture: texture("_UvAnimMaskTexture"),
  };
}

/** @returns nothing for a shader that leaves the glTF material as it is */
export function convertVrm0(shader: unknown, properties: PropertyReader): Vrm0Material | undefined {
  const isMToon = shader === "VRM/MToon";
  if (!isMToon && !(typeof shader === "string" && shader.startsWith("VRM/Unlit"))) return undefined;
  const dictionaries = dictionariesOf(properties);
  const { vectors, number, mode, rgb, srgb, texture } = dictionaries;

  const blendMode = isMToon ? mode("_BlendMode", 3) : Math.max(unlitBlendModes.indexOf(shader), 0);
  const alpha = Clamp(vectors.numbers("_Color", 3)?.[3] ?? 1);
  const normalTexture = texture("_BumpMap");
  const core: Json = {
    pbrMetallicRoughness: {
      baseColorFactor: [...srgb("_Color", [1, 1, 1]), alpha],
      baseColorTexture: texture("_MainTex"),
    },
    alphaMode: ["OPAQUE", "MASK", "BLEND", "BLEND"][blendMode],
    alphaCutoff: number("_Cutoff", 0.5),
    extensions: {},
    normalTexture: normalTexture && { ...normalTexture, scale: number("_BumpScale", 1) },
    // Unity keeps HDR colours linear.
    emissiveFactor: rgb("_EmissionColor", [0, 0, 0]),
    emissiveTexture: texture("_EmissionMap"),
  };
  if (isMToon) core.doubleSided = mode("_CullMode", 2, 2) !== 2;

  // −1 asks for the usual queue.
  const queue = properties.value("renderQueue", anyNumber) ?? -1;
  const [uOffset, bottom, uScale, vScale] = vectors.numbers("_MainTex", 4) ?? [0, 0, 1, 1];
  return {
    core,
    mtoon: isMToon ? convertShading(dictionaries) : undefined,
    blendMode,
    queue: queue >= 0 ? queue : blendMode === 3 ? 2501 : 3000,
    // Unity's v runs upward.
    transform: { uScale, vScale, uOffset, vOffset: 1 - vScale - bottom },
  };
}

/** Ranks a queue among those of its blend mode: up from 0 with depth writes, down from 0 without. */
export function queueOffsetOf({ blendMode, queue }: Vrm0Material, all: readonly (Vrm0Material | undefined)[]): number {
  const queues = [...new Set(all.flatMap((other) => (other?.blendMode === blendMode ? other.queue : [])))];
  // Not clamped to the nine steps of MToon 1.0, which would only lose the author's order.
  return blendMode === 3
    ? queues.filter((other) => other < queue).length
    : -queues.filter((other) => other > queue).length;
}
