import { PropertyReader, type Json } from "../../../src/gltf/propertyReader.js";
import { float } from "../../../src/parameters/parameter.js";
import { convertVrm0, queueOffsetOf } from "./convertVrm0.js";
import { extensionName, loaderName, type MaterialDescription } from "./description.js";
import { readMToon } from "./readMToon.js";

export interface GltfMaterial {
  name?: string;
  extensions?: Json;
  pbrMetallicRoughness?: Json;
  occlusionTexture?: unknown;
}

interface Gltf {
  materials?: GltfMaterial[];
  textures?: unknown[];
  extensions?: { VRM?: { materialProperties?: (Json | null)[] } };
}

/** The extension that VRM 1.0 used before KHR_materials_emissive_strength. */
const emissiveMultiplier = "VRMC_materials_hdr_emissiveMultiplier";

/** Leaves a material what MToon takes from glTF. The rest, like the unlit extension, is a fallback for other viewers. */
function dropFallback(material: GltfMaterial): void {
  const { baseColorFactor, baseColorTexture } = material.pbrMetallicRoughness ?? {};
  material.pbrMetallicRoughness = { baseColorFactor, baseColorTexture, metallicFactor: 0 };
  material.occlusionTexture = undefined;
  material.extensions = Object.fromEntries(
    Object.entries(material.extensions ?? {}).filter(([name]) => !/^KHR_materials_(?!emissive_strength)/.test(name)),
  );
}

/** Checks a file's MToon and VRM 0.x materials, and rewrites their JSON into the core glTF that Babylon should load. */
export function describeMaterials(gltf: Gltf): Map<GltfMaterial, MaterialDescription> {
  const materials = gltf.materials ?? [];
  const readerOf = (index: number, json: object) => {
    const name = `material "${materials[index].name || `material${index}`}"`;
    return new PropertyReader({ owner: loaderName, name, textureCount: gltf.textures?.length ?? 0 }, json as Json);
  };
  const converted = materials.map((material, index) => {
    const properties = gltf.extensions?.VRM?.materialProperties?.[index];
    if (!properties || material.extensions?.[extensionName] !== undefined) return undefined;
    return convertVrm0(properties.shader, readerOf(index, properties));
  });

  const descriptions = new Map<GltfMaterial, MaterialDescription>();
  materials.forEach((material, index) => {
    const old = converted[index];
    if (old) {
      Object.assign(material, old.core);
      descriptions.set(material, {
        ...(old.mtoon ? readMToon(readerOf(index, old.mtoon)) : { textures: {} }),
        writesDepth: old.blendMode === 3,
        queueOffset: queueOffsetOf(old, converted),
        transform: old.transform,
      });
    } else if (material.extensions?.[extensionName] !== undefined) {
      const extensions = readerOf(index, material.extensions);
      descriptions.set(material, {
        ...readMToon(extensions.child(extensionName)),
        emissiveIntensity: extensions.child(emissiveMultiplier).value("emissiveMultiplier", float(1, [0, 1e6])),
      });
    } else return;
    dropFallback(material);
  });
  return descriptions;
}
