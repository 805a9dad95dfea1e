import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { ownMaterial } from "../../../src/mesh/ownMaterial.js";
import { float, type Options } from "../../../src/parameters/parameter.js";
import { HairPlugin } from "../../hair/index.js";
import { createMaterial, growFromOptions, type GroomOptions } from "../builder.js";
import type { Groom } from "../curves/grow.js";
import { follow } from "../curves/skinning.js";
import { HairVolume } from "../curves/volume.js";
import { addExtras } from "./extras.js";
import { HairStrandsPlugin } from "./hairStrandsPlugin.js";
import { groomParameters, strandsPluginName } from "./parameters.js";
import { bytesPerPoint, describePoints, layOut, setRibbons } from "./ribbons.js";
import { StrandDraw } from "./strandDraw.js";

const owner = "CreateHairStrands";

export const strandOptions = {
  /** The fraction of its width that a strand has lost at the tip. */
  taper: /* @__PURE__ */ float(0.9, [0, 1]),
};

export interface HairStrandsOptions extends GroomOptions, Options<typeof strandOptions & typeof groomParameters> {
  /** Used in place of a new material, and given the plugins that it lacks. Its textures are read at the UV of each root. */
  material?: PBRMaterial;
}

function checkSize(scene: Scene, { count, pointCount }: Groom): void {
  const bytes = bytesPerPoint * (count * (pointCount + 2) + 2);
  const engine = scene.getEngine();
  const limit = engine.isWebGPU ? (engine as WebGPUEngine).currentLimits.maxBufferSize : Infinity;
  if (bytes <= limit) return;
  const problem = `${count} strands need a buffer of ${bytes} bytes, and the device allows ${limit}. Lower count, or create the engine with setMaximumLimits.`;
  throw new CharacterMaterialError(owner, problem);
}

/** Grows hair from guide curves, and draws every strand as a ribbon that faces the camera, all in one draw call. */
export function CreateHairStrands(name: string, options: HairStrandsOptions, scene?: Scene | null): Mesh {
  const { material: given, ...rest } = options ?? {};
  const grown = growFromOptions(owner, { ...strandOptions, ...groomParameters }, rest, scene);
  const { groom, binding } = grown;
  checkSize(grown.scene, groom);
  const volume = new HairVolume(groom);
  const slots = layOut(groom, volume);

  const material = given ?? createMaterial(name, grown);
  const needsUvs = !!given?.getActiveTextures?.().length;
  const hair = material.pluginManager?.getPlugin<HairPlugin>("HairPlugin") ?? new HairPlugin(material);
  const plugin =
    material.pluginManager!.getPlugin<HairStrandsPlugin>(strandsPluginName) ?? new HairStrandsPlugin(material);
  hair.parameters.assign(options.hair);
  plugin.parameters.assign(Object.fromEntries(Object.entries(rest).filter(([key]) => key in groomParameters)));
  // After the opaque meshes, which its soft edges blend with.
  material.transparencyMode = Material.MATERIAL_ALPHATEST;

  const mesh = new Mesh(name, grown.scene);
  mesh.receiveShadows = true;
  mesh.isPickable = false;
  const geometry = new Geometry(Geometry.RandomId(), grown.scene, undefined, false, mesh);
  const data = describePoints(groom, volume.meanLength, grown.values.taper);
  setRibbons(geometry, groom, data, slots, volume);
  // Set earlier, this would have Babylon unpack every vertex to measure the submesh.
  mesh.isUnIndexed = true;
  addExtras(geometry, needsUvs ? groom : { ...groom, uvs: undefined }, data, slots, binding);
  StrandDraw.of(mesh);
  follow(mesh, grown.skin, binding);
  if (given) mesh.material = given;
  else ownMaterial(mesh, material);
  return mesh;
}
