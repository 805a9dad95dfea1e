// The playground's picture of a small model, on an engine that draws nothing.
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Exhibit } from "../../playground/exhibit.js";
import { nullScene } from "./nullScene.js";

/** A ball for each name of a material, under a root without geometry, as in a glTF file. */
export function buildModel(scene, names, prepare = () => {}) {
  const texture = () => RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false);
  // The default table is an image, which Node cannot decode.
  scene.environmentBRDFTexture = texture();
  const root = new Mesh("__root__", scene);
  const meshes = names.map((name, index) => {
    const ball = CreateSphere(`mesh ${index}`, { segments: 4 }, scene);
    Object.assign(ball, { parent: root, material: new PBRMaterial(name, scene) });
    ball.position.x = index;
    return ball;
  });
  prepare({ meshes, texture });
  return { root, meshes };
}

export async function exhibitOf(names, prepare) {
  let meshes;
  const model = async (scene) => {
    const built = buildModel(scene, names, prepare);
    meshes = built.meshes;
    return { root: built.root, code: [], setup: {} };
  };
  const options = { model: "balls.glb", isStock: false, onProgress() {} };
  const exhibit = await Exhibit.load(nullScene().scene.getEngine(), model, options);
  return { exhibit, meshes };
}
