// An application with a plugin of its own.
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ToonPlugin } from "babylon-character-materials";
import { choice, color, DefinePlugin, float } from "babylon-character-materials/authoring";
import { babylon } from "./babylon.js";

const SnowPlugin = DefinePlugin({
  name: "SnowPlugin",
  prefix: "snow",
  parameters: { coverage: float(0.3, [0, 1]), color: color(0, 0, 1), edge: choice("soft", "hard") },
  fragment: "void snow_surface() { if (cmSurface.normal.y > 1.0 - 2.0 * snowCoverage) cmSurface.albedo = snowColor; }",
});

function addSnow(material: PBRMaterial): void {
  new ToonPlugin(material);
  new SnowPlugin(material, { edge: "hard" }).coverage = 0.25;
}

export function misuse(material: PBRMaterial): void {
  // @ts-expect-error The options are those of the table.
  new SnowPlugin(material, { edge: "sharp" });
  // @ts-expect-error So are the properties.
  new SnowPlugin(material).coverage = "deep";
}

Object.assign(window, { BABYLON: { ...babylon, CreateSphere }, CharacterMaterials: { addSnow } });
