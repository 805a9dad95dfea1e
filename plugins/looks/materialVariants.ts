import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { swapMaterial } from "../../src/materials/convertMaterials.js";
import { copyMaterial } from "../../src/materials/copyMaterial.js";
import { MaterialPlugins } from "./materialPlugins.js";

/** Meshes of one material that a look shades alike. */
export interface Variant {
  readonly material: PBRBaseMaterial;
  readonly meshes: AbstractMesh[];
  /** Other meshes of the material are shaded otherwise. */
  readonly needsCopy: boolean;
}

/** The copies that a look has made of materials whose meshes it shades differently, such as those of one atlas. */
export class MaterialVariants {
  private readonly originals = new Map<Material, PBRBaseMaterial>();

  /** The material that a mesh would have without these copies. */
  originalOf(material: Material | null): Material | null {
    return (material && this.originals.get(material)) ?? material;
  }

  /** Gives each variant's meshes their material, and returns those materials. Call `release` afterwards. */
  assign(variants: readonly Variant[]): PBRBaseMaterial[] {
    const taken = new Set<Material>();
    return variants.map(({ material, meshes, needsCopy }) => {
      let own = material;
      if (needsCopy) {
        const present = meshes[0].material as PBRBaseMaterial;
        own = this.originals.has(present) && !taken.has(present) ? present : this.copy(present, material);
        taken.add(own);
      }
      for (const mesh of meshes)
        if (this.originalOf(mesh.material) === material && mesh.material !== own) mesh.material = own;
      return own;
    });
  }

  /** Disposes the copies that are not in `kept`, and gives their meshes the originals back. */
  release(kept: { has(material: PBRBaseMaterial): boolean }): void {
    for (const [copy, original] of this.originals) {
      if (kept.has(copy as PBRBaseMaterial)) continue;
      swapMaterial(copy.getBindedMeshes(), copy, original);
      this.originals.delete(copy);
      copy.dispose();
    }
  }

  private copy(present: PBRBaseMaterial, original: PBRBaseMaterial): PBRBaseMaterial {
    const copy = copyMaterial(present);
    MaterialPlugins.adopt(copy, present);
    this.originals.set(copy, original);
    return copy;
  }
}
