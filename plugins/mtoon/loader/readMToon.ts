import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { PropertyReader, TextureInfo } from "../../../src/gltf/propertyReader.js";
import { choice, flag, float, integer, type Parameter } from "../../../src/parameters/parameter.js";
import type { OutlineOptions } from "../../outline/index.js";
import { mtoonParameters } from "../parameters.js";
import type { MaterialDescription } from "./description.js";

/** Parameters of the plugin that are not properties of the extension. */
const notInFiles = ["shadingShiftTextureScale", "uvAnimationTime", "v0CompatShade"];

function readOutline(extension: PropertyReader): OutlineOptions | undefined {
  const mode = extension.value("outlineWidthMode", choice("none", "worldCoordinates", "screenCoordinates"));
  const width = extension.value("outlineWidthFactor", float(0, [0, 1e6]));
  const color = extension.color("outlineColorFactor") ?? Color3.Black();
  const lightingMix = extension.value("outlineLightingMixFactor", float(1, [0, 1])) ?? 1;
  if (!mode || mode === "none" || !width) return undefined;
  return {
    width,
    units: mode === "worldCoordinates" ? "world" : "viewport",
    color,
    // No light changes black, and a flat line is far cheaper.
    lightingMix: lightingMix && !color.equalsFloats(0, 0, 0) ? lightingMix : null,
    widthTextureChannel: "green",
    minPixels: 0,
  };
}

/** Checks a VRMC_materials_mtoon 1.0 object and sorts its properties by what will hold them. */
export function readMToon(extension: PropertyReader): MaterialDescription {
  // Early VRM 1.0 exporters wrote "1.0-beta" above the same properties.
  if (!extension.value("specVersion", choice("1.0", "1.0-beta"))) extension.fail("specVersion", '"1.0"');

  const shading: Record<string, unknown> = {};
  const textures: Record<string, TextureInfo> = {};
  const readTexture = (name: string, isColor: boolean) => {
    const info = extension.texture(name);
    if (info) textures[name] = { ...info, nonColorData: !isColor };
  };
  for (const [name, parameter] of Object.entries<Parameter>(mtoonParameters)) {
    if (notInFiles.includes(name)) continue;
    if (parameter.texture) {
      readTexture(name, parameter.texture.isColor);
      continue;
    }
    const value = parameter.kind === "color" ? extension.color(name) : extension.value(name, parameter);
    // A speed of zero or a black rim stays null, which compiles it out.
    const isZero = value instanceof Color3 ? value.equalsFloats(0, 0, 0) : value === 0;
    if (!(parameter.isOptional && isZero)) shading[name] = value;
  }
  shading.shadingShiftTextureScale = extension
    .child("shadingShiftTexture")
    .value("scale", mtoonParameters.shadingShiftTextureScale);

  const outline = readOutline(extension);
  readTexture("outlineWidthMultiplyTexture", false);
  if (!outline) delete textures.outlineWidthMultiplyTexture;
  return {
    shading,
    textures,
    outline,
    writesDepth: extension.value("transparentWithZWrite", flag(false)) ?? false,
    queueOffset: extension.value("renderQueueOffsetNumber", integer(0, [-9, 9])) ?? 0,
  };
}
