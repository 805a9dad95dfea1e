// The gallery's models, each made by one call, which the copied code makes too.
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ImportDota2TexturesAsync } from "../plugins/index.js";
import { CreateDemoAnimal } from "./models/animal/index.js";
import { CreateDemoCharacter } from "./models/character/index.js";
import { CreateDemoHero } from "./models/hero/index.js";

export const character = (scene: Scene): Node => CreateDemoCharacter(scene).root;

export const animal = (scene: Scene): Node => CreateDemoAnimal(scene).root;

export async function hero(scene: Scene): Promise<Node> {
  const { root, files } = CreateDemoHero(scene);
  await ImportDota2TexturesAsync(files, root);
  return root;
}
