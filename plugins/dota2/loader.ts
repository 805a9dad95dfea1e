// Hero materials in glTF files exported by ValveResourceFormat, which keeps the vmat in `material.extras`.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { registerGLTFExtension, unregisterGLTFExtension } from "@babylonjs/loaders/glTF/2.0/index.js";
import type { IImage, IMaterial } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { addLoadedTexture } from "../../src/babylon/loaderTextures.js";
import { colorTextureOf } from "../../src/textures/orientation.js";
import { Dota2Plugin } from "./dota2Plugin.js";
import { applyRecipe, createTextures, placementOf } from "./import/apply.js";
import { checkImage } from "./import/decode.js";
import { prepareImages } from "./import/images.js";
import type { KeyValues } from "./import/keyValues.js";
import { isHeroShader, readMaterial, type Resolver } from "./import/materialFile.js";
import { stockMasks } from "./import/materialKeys.js";
import type { Dota2MaterialReport, Inputs, Recipe } from "./import/recipe.js";
import { checkBytes, fail, type Source } from "./import/source.js";
import { stemOf } from "./textureNames.js";

type Params = Record<string, number | number[] | string> | undefined;

interface Vmat {
  Name?: string;
  ShaderName?: string;
  IntParams: Params;
  FloatParams: Params;
  VectorParams: Params;
  TextureParams: Params;
}

const name = "dota2_vmat";

function toSource(loader: GLTFLoader, image: IImage): Source {
  const name = image.name ?? (image.uri?.startsWith("data:") ? null : image.uri) ?? `/images/${image.index}`;
  const read = async (maxBytes: number) => {
    const view = await loader.loadImageAsync(`/images/${image.index}`, image);
    checkBytes(name, view.byteLength, maxBytes);
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  };
  return { name, read };
}

function readExtras(loader: GLTFLoader, material: IMaterial, vmat: Vmat): Recipe {
  const { images = [], textures = [] } = loader.gltf;
  const { metallicRoughnessTexture, baseColorTexture } = material.pbrMetallicRoughness ?? {};
  const resolve: Resolver = (path, slot): Inputs | undefined => {
    // Babylon has loaded these two, with their samplers and transforms.
    if ((slot === "color" && baseColorTexture) || (slot === "normal" && material.normalTexture)) return {};
    const image = images.find((each) => [each.name, each.uri].some((text) => text && stemOf(text) === stemOf(path)));
    if (!image) return undefined;
    const input = { source: toSource(loader, image) };
    // An export "adapted" to glTF, known by its full paths, keeps one grey channel of each mask under the old name.
    if (!path.includes("/") || !slot.startsWith("masks")) return { [slot]: input };
    if (slot === "masks2") return { masks2: { value: stockMasks.masks2! }, specularMask: input };
    const orm = metallicRoughnessTexture && images[textures[metallicRoughnessTexture.index]?.source ?? -1];
    return { selfIllumMask: input, metalnessMask: orm && { source: toSource(loader, orm), channel: 2 } };
  };
  const params = Object.entries({
    ...vmat.IntParams,
    ...vmat.FloatParams,
    ...vmat.VectorParams,
    ...vmat.TextureParams,
  });
  const values: KeyValues = new Map(params.map(([key, value]) => [key.toLowerCase(), [value].flat().join(" ")]));
  return readMaterial(String(vmat.Name ?? material.name), values, resolve, {});
}

/** The colour and normal maps, which Babylon loads. Those that an extension supplies, such as KTX2, are left out. */
function ownImagesOf({ gltf }: GLTFLoader, material: IMaterial): IImage[] {
  return [material.pbrMetallicRoughness?.baseColorTexture, material.normalTexture].flatMap((info) => {
    const texture = info && gltf.textures?.[info.index];
    return (!texture?.extensions && gltf.images?.[texture?.source ?? -1]) || [];
  });
}

async function loadHero(loader: GLTFLoader, context: string, source: IMaterial, material: Material, vmat: Vmat) {
  const recipe = readExtras(loader, source, vmat);
  // The exporter wires the packed masks to emission and specular, where they mean nothing.
  delete source.emissiveTexture;
  delete source.emissiveFactor;
  delete source.extensions?.KHR_materials_specular;
  // Babylon must be called before any wait, or it would call this extension again.
  const loading = Promise.all([prepareImages([recipe]), loader.loadMaterialPropertiesAsync(context, source, material)]);
  const checks = Promise.all(ownImagesOf(loader, source).map((image) => checkImage(toSource(loader, image))));
  await Promise.allSettled([loading, checks]);
  // Their errors come first, since they name the file.
  await checks;
  const [[prepared]] = await loading;
  const plugin = new Dota2Plugin(material);
  const textures = createTextures(prepared, "top", placementOf(colorTextureOf(material)), material.getScene());
  for (const texture of Object.values(textures)) addLoadedTexture(loader, texture);
  return applyRecipe(plugin, prepared, textures, "top");
}

/**
 * Has Babylon's glTF loader add a `Dota2Plugin` to every material whose `extras.vmat` names the hero shader.
 * @param onMaterial receives what each such material was given
 */
export function RegisterDota2Loader(onMaterial?: (report: Dota2MaterialReport) => void): void {
  if (!registerGLTFExtension)
    fail("RegisterDota2Loader needs Babylon's glTF loader. Add babylonjs.loaders.js to the page.");
  unregisterGLTFExtension(name);
  registerGLTFExtension(name, false, (loader) => ({
    name,
    enabled: true,
    // Before Babylon's material extensions, so that they run inside this one.
    order: 1,
    dispose() {},
    loadMaterialPropertiesAsync(context, source, material) {
      const vmat = (source.extras as { vmat?: Vmat } | undefined)?.vmat;
      if (!vmat || !isHeroShader(vmat.ShaderName)) return null;
      return loadHero(loader, context, source, material, vmat).then(onMaterial);
    },
  }));
}
