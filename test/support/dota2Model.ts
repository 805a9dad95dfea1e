// Models and files for the Dota 2 importer, on NullEngine.
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { tga } from "./dota2Files.js";

const engine = new NullEngine();

/** One box for each material: a name, or a name and the file of its colour map, named as the glTF loader would. */
export function modelOf(...materials) {
  const scene = new Scene(engine);
  const meshes = materials.map((each) => {
    const [name, file] = [each].flat();
    const material = new PBRMaterial(name, scene);
    if (file) {
      material.albedoTexture = new Texture(`textures/${file}`, scene);
      material.albedoTexture.name = `${name} (Base Color)`;
    }
    return Object.assign(CreateBox("box", {}, scene), { material });
  });
  return { scene, meshes };
}

/** Images of one texel. A name without an extension gets ".tga". */
export const dots = (...names) => names.map((name) => tga(/\.\w+$/.test(name) ? name : `${name}.tga`, [[[9, 9, 9]]]));

export const text = (name, content) => new File([content], name);

export const bytesOf = (texture) => [...Buffer.from(texture.serialize().content.data, "base64")];
