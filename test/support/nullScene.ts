import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";

Logger.LogLevels = Logger.NoneLogLevel;

/** A sphere with a PBRMaterial on an engine that draws nothing. */
export function nullScene() {
  const scene = new Scene(new NullEngine());
  const material = new PBRMaterial("skin", scene);
  // The default table is an image, which Node cannot decode.
  material.environmentBRDFTexture = texture();
  const mesh = Object.assign(CreateSphere("ball", { segments: 4 }, scene), { material });

  function texture() {
    const result = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false);
    result.getInternalTexture().isReady = true;
    return result;
  }

  /** The defines that the sphere would now be drawn with. */
  function defines() {
    scene.incrementRenderId();
    material.isReadyForSubMesh(mesh, mesh.subMeshes[0], false);
    return mesh.subMeshes[0].materialDefines;
  }

  return { scene, material, mesh, texture, defines };
}
