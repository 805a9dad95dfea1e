// The gallery's models, each made by one call, which the copied code makes too.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ImportDota2TexturesAsync } from "../plugins/index.js";
import { CreateDemoAnimal } from "./models/animal/index.js";
import { CreateDemoCharacter } from "./models/character/index.js";
import { CreateDemoHairstyle, type DemoHairstyle } from "./models/hairstyle.js";
import { CreateDemoHero } from "./models/hero/index.js";
import { CreateMaterial } from "./models/modelling/painting.js";

export const character = (scene: Scene): Node => CreateDemoCharacter(scene).root;

/** The character as bare paper, but for her eyes. */
export function sketch(scene: Scene): Node {
  const { root, meshes } = CreateDemoCharacter(scene);
  for (const mesh of meshes.filter(({ name }) => !name.startsWith("eyes"))) {
    mesh.useVertexColors = false;
    Object.assign(mesh.material!, { albedoTexture: null, albedoColor: new Color3(0.95, 0.91, 0.82) });
  }
  return root;
}

/** A lacquered bust, and the guide curves of its hair. */
export function mannequin(scene: Scene, color: string): DemoHairstyle {
  const hairstyle = CreateDemoHairstyle(scene);
  const material = hairstyle.root.material as PBRMaterial;
  material.albedoColor = Color3.FromHexString(color).toLinearSpace();
  material.roughness = 0.45;
  return hairstyle;
}

/** A ball for each name, with a material of that name, for textures that come without a model. */
export function swatches(scene: Scene, names: string[]): Node {
  const root = new TransformNode("swatches", scene);
  const columns = Math.ceil(Math.sqrt(names.length));
  names.forEach((name, index) => {
    const ball = CreateSphere(name, { diameter: 0.9, segments: 24 }, scene);
    ball.position.set(index % columns, -Math.floor(index / columns), 0);
    ball.material = CreateMaterial(name, "#808080", 0.6, scene);
    ball.parent = root;
  });
  return root;
}

export const animal = (scene: Scene): Node => CreateDemoAnimal(scene).root;

export async function hero(scene: Scene): Promise<Node> {
  const { root, files } = CreateDemoHero(scene);
  await ImportDota2TexturesAsync(files, root);
  return root;
}
