import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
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
import { follow, type Binding } from "../curves/skinning.js";
import { HairVolume } from "../curves/volume.js";
import { HairStrandsPlugin, strandsPluginName } from "./hairStrandsPlugin.js";
import { groomParameters } from "./parameters.js";
import { bytesPerPoint, describePoints, layOut, setRibbons } from "./ribbons.js";
import { strandDrawOf } from "./strandDraw.js";

const owner = "CreateHairStrands";

export const strandOptions = {
  /** The fraction of its width that a strand has lost at the tip. */
  taper: /* @__PURE__ */ float(0.9, [0, 1]),
};

export interface HairStrandsOptions extends GroomOptions, Options<typeof strandOptions & typeof groomParameters> {
  /** Used in place of a new material, and given the plugins that it lacks. Its textures are read at the UV of each root. */
  material?: PBRMaterial;
}

/** Adds the attributes that only some hair needs. */
function addExtras(
  geometry: Geometry,
  groom: Groom,
  slots: Uint32Array,
  binding: Binding | undefined,
  needsUvs: boolean,
): void {
  const { count, pointCount, colors, uvs } = groom;
  const add = (
    kind: string,
    type: typeof Uint8Array | typeof Uint16Array,
    size: number,
    read: (strand: number, point: number, part: number) => number,
  ) => {
    const data = new type(2 * count * (pointCount + 2) * size);
    for (let strand = 0; strand < count; strand++) {
      for (let point = -1, at = 2 * slots[strand] * (pointCount + 2) * size; point <= pointCount; point++, at += size) {
        const own = Math.min(Math.max(point, 0), pointCount - 1);
        for (let part = 0; part < size; part++, at++) data[at] = data[at + size] = read(strand, own, part);
      }
    }
    const format = type === Uint8Array ? Constants.UNSIGNED_BYTE : Constants.UNSIGNED_SHORT;
    geometry.setVerticesBuffer(
      new VertexBuffer(geometry.getEngine(), data, kind, {
        size,
        stride: size,
        type: format,
        normalized: kind !== "matricesIndices",
      }),
    );
  };
  const byte = (value: number) => Math.round(255 * Math.min(Math.max(value, 0), 1));
  if (colors)
    add("color", Uint8Array, 4, (strand, point, part) =>
      byte(part < 3 ? colors[3 * (strand * pointCount + point) + part] : 1),
    );
  // Storing the low 16 bits wraps a UV as its texture would.
  if (uvs && needsUvs) add("uv", Uint16Array, 2, (strand, _, part) => Math.floor(65535.9 * uvs[2 * strand + part]));
  if (!binding) return;
  add(
    "matricesIndices",
    binding.bones.some((bone) => bone > 255) ? Uint16Array : Uint8Array,
    4,
    (strand, _, part) => binding.bones[4 * strand + part],
  );
  add("matricesWeights", Uint8Array, 4, (strand, _, part) => binding.weights[4 * strand + part]);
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
  setRibbons(geometry, groom, describePoints(groom, volume.meanLength, grown.values.taper), slots, volume);
  // Set earlier, this would have Babylon unpack every vertex to measure the submesh.
  mesh.isUnIndexed = true;
  addExtras(geometry, groom, slots, binding, needsUvs);
  strandDrawOf(mesh, strandsPluginName);
  follow(mesh, grown.skin, binding);
  if (given) mesh.material = given;
  else ownMaterial(mesh, material);
  return mesh;
}
