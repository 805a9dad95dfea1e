import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { GLTFLoader, IGLTFLoaderExtension, IMaterial } from "@babylonjs/loaders/glTF/2.0/index.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { checkFile } from "../../../src/gltf/checkFile.js";
import type { TextureInfo } from "../../../src/gltf/propertyReader.js";
import { ToonOutlineRenderer } from "../../outline/index.js";
import { alphaIndexOf } from "../drawOrder.js";
import { MToonPlugin } from "../mtoonPlugin.js";
import { describeMaterials } from "./describeMaterials.js";
import { extensionName, loaderName, type MaterialDescription } from "./description.js";

interface Loaded {
  readonly description: MaterialDescription;
  readonly widthTexture?: BaseTexture;
}

/** An avatar looks right without these, so a file that lists them as required still opens. */
const avatarExtensions = /^(VRM$|VRMC_(vrm$|springBone|node_constraint|materials_hdr_emissiveMultiplier))/;

/** Equal references read equal texels, unless one of them is data. */
const addressOf = ({ index, texCoord = 0, extensions = {} }: TextureInfo & { extensions?: object }) =>
  JSON.stringify([index, texCoord, extensions]);

/** Loads the MToon materials of one file. */
export class MToonExtension implements IGLTFLoaderExtension {
  readonly name = extensionName;
  readonly enabled: boolean;
  private readonly descriptions: Map<object, MaterialDescription>;
  private readonly loaded = new Map<Material, Loaded>();
  private readonly meshes: AbstractMesh[] = [];

  /** The whole file is checked here, before anything but its root node exists. */
  constructor(private readonly loader: GLTFLoader) {
    const { gltf, parent } = loader;
    this.descriptions = checkFile(loader, () => {
      const descriptions = describeMaterials(parent.skipMaterials ? {} : (gltf as object));
      if (!descriptions.size || !parent.useOpenPBR) return descriptions;
      throw new CharacterMaterialError(loaderName, "MToon needs PBRMaterial. Load this file without useOpenPBR.");
    });
    gltf.extensionsRequired &&= gltf.extensionsRequired.filter((name) => !avatarExtensions.test(name));
    this.enabled = this.descriptions.size > 0 || loader.isExtensionUsed(extensionName);
    if (this.enabled) parent.onMeshLoadedObservable.add((mesh) => this.meshes.push(mesh));
  }

  dispose(): void {
    this.loaded.clear();
    this.meshes.length = 0;
  }

  loadMaterialPropertiesAsync(context: string, source: IMaterial, material: Material): Promise<void> | null {
    const description = this.descriptions.get(source);
    return description ? this.loadMaterial(context, source, material as PBRMaterial, description) : null;
  }

  /** Outlines and draw order belong to meshes, whose geometry is only now complete. */
  onReady(): void {
    for (const [material, { description, widthTexture }] of this.loaded) {
      const meshes = this.meshes.filter((mesh) => mesh.material === material && !mesh.isAnInstance);
      for (const mesh of meshes) {
        mesh.hasVertexAlpha = false;
        if (!material.needAlphaBlendingForMesh(mesh)) continue;
        material.forceDepthWrite = description.writesDepth;
        mesh.alphaIndex = alphaIndexOf(description.writesDepth, description.queueOffset);
      }
      if (!description.outline || !meshes.length) continue;
      // Without normals of its own, a hull needs the ones that close hard edges.
      const closesHardEdges = meshes.some((mesh) => !mesh.isVerticesDataPresent("normal"));
      const options = { ...description.outline, widthTexture, closesHardEdges };
      ToonOutlineRenderer.Get(material.getScene()).addMeshes(meshes, options);
    }
  }

  private async loadMaterial(
    context: string,
    source: IMaterial,
    material: PBRMaterial,
    description: MaterialDescription,
  ): Promise<void> {
    const base = source.pbrMetallicRoughness?.baseColorTexture;
    const { shadeMultiplyTexture: shade, ...others } = description.textures;
    // Most avatars shade with their base texture. As one object, it is read once a pixel.
    const sharesBase = !!base && !!shade && addressOf(base) === addressOf(shade);
    const references = Object.entries(sharesBase ? others : description.textures);
    const [, ...entries] = await Promise.all([
      this.loader.loadMaterialPropertiesAsync(context, source, material),
      ...references.map(async ([name, info]) => {
        const texture = await this.loader.loadTextureInfoAsync(`${context}/extensions/${extensionName}/${name}`, info);
        texture.name = `${material.name} (${name})`;
        return [name, texture] as const;
      }),
    ]);
    const { outlineWidthMultiplyTexture: widthTexture, ...textures } = Object.fromEntries(entries);
    if (sharesBase) textures.shadeMultiplyTexture = material.albedoTexture!;

    for (const texture of [...material.getActiveTextures(), ...Object.values(textures), widthTexture]) {
      if (!texture) continue;
      // As in Unity and three.js, where avatars are made and judged. Babylon's 4 is sharper at a slant, and slower.
      texture.anisotropicFilteringLevel = 1;
      if (texture !== textures.matcapTexture) Object.assign(texture, description.transform);
    }
    material.emissiveIntensity = description.emissiveIntensity ?? material.emissiveIntensity;
    if (description.shading) new MToonPlugin(material, { ...description.shading, ...textures });
    else material.unlit = true;
    this.loaded.set(material, { description, widthTexture });
  }
}
