import "@babylonjs/core/Engines/Extensions/engine.dynamicTexture.js";
import "@babylonjs/core/Engines/WebGPU/Extensions/engine.dynamicTexture.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Tau } from "./curves.js";

/** What textures are painted with. */
export type Brush = CanvasRenderingContext2D;

/** Converts an sRGB "#rrggbb" to linear space. */
export function LinearColor(hex: string): Color3 {
  return Color3.FromHexString(hex).toLinearSpace();
}

/** Paints an sRGB texture. The brush works in UV space: a unit square with v upwards. */
export function PaintTexture(
  name: string,
  [width, height]: readonly [width: number, height: number],
  paint: (brush: Brush) => void,
  scene: Scene,
): Texture {
  const texture = new DynamicTexture(name, { width, height }, scene, true);
  const brush = texture.getContext() as Brush;
  brush.setTransform(width, 0, 0, -height, 0, height);
  paint(brush);
  texture.update();
  return texture;
}

/** Fills an ellipse. */
export function FillEllipse(
  brush: Brush,
  style: string | CanvasGradient,
  [x, y]: readonly [x: number, y: number],
  [radiusX, radiusY]: readonly [x: number, y: number],
): void {
  brush.fillStyle = style;
  brush.beginPath();
  brush.ellipse(x, y, radiusX, radiusY, 0, 0, Tau);
  brush.fill();
}

/** Fills a polygon. */
export function FillPolygon(brush: Brush, style: string, corners: readonly (readonly [x: number, y: number])[]): void {
  brush.fillStyle = style;
  brush.beginPath();
  for (const [x, y] of corners) brush.lineTo(x, y);
  brush.fill();
}

/** Fills the texture's whole width between two heights. */
export function FillBand(brush: Brush, style: string | CanvasGradient, from: number, to: number): void {
  brush.fillStyle = style;
  brush.fillRect(-1, from, 3, to - from);
}

/** Spreads colours evenly along a gradient. */
export function WithStops(gradient: CanvasGradient, colors: readonly string[]): CanvasGradient {
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

/** A plain dielectric whose albedo is a texture or an sRGB "#rrggbb". */
export function CreateMaterial(name: string, albedo: Texture | string, roughness: number, scene: Scene): PBRMaterial {
  const material = new PBRMaterial(name, scene);
  material.metallic = 0;
  material.roughness = roughness;
  if (typeof albedo === "string") material.albedoColor = LinearColor(albedo);
  else material.albedoTexture = albedo;
  return material;
}
