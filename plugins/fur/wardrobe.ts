import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { groupSurfaces } from "../../src/mesh/surfaces.js";
import { watchMesh } from "../../src/mesh/watchMesh.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { PassMaterials } from "../../src/passes/passMaterials.js";
import { Coat } from "./coat.js";
import type { Fit } from "./fit.js";
import type { Fur } from "./fur.js";
import { FurFeature, furName } from "./furFeature.js";
import { Layers } from "./layers.js";
import { furInternals } from "./parameters.js";
import { computeShapes } from "./shape.js";

/** Which mesh of a scene wears which fur, and what that has added to its geometry and materials. */
export class Wardrobe {
  /** The meshes that were given fur, and the instances and levels of detail that inherit it. */
  readonly coats = new Map<AbstractMesh, Coat>();
  /** The meshes that lend their geometry to some coat. */
  readonly sources = new Set<Mesh>();
  /** The inputs of the draw at hand. */
  readonly internals = new ParameterSet(furName, furInternals);
  private readonly materials = new PassMaterials();
  private readonly features = new Map<PBRBaseMaterial, FurFeature>();
  private readonly layers = new Map<Geometry, Layers>();
  private readonly unwatchers = new Map<Coat, () => void>();
  private isStale = false;
  /** Furs that have lost a mesh, and may have none left. */
  readonly bereft = new Set<Fur>();

  add(mesh: AbstractMesh, fur: Fur, fit: Fit): void {
    this.remove(mesh);
    const coat = new Coat(mesh, fur, fit);
    const onDisposed = () => {
      this.remove(mesh);
      this.bereft.add(fur);
    };
    const unwatch = watchMesh(mesh, onDisposed, (clone) => this.add(clone, fur, fit));
    this.unwatchers.set(coat, unwatch);
    this.coats.set(mesh, coat);
    this.sources.add(sourceOf(mesh));
    coat.padBounds();
    this.isStale = true;
  }

  remove(mesh: AbstractMesh): void {
    const coat = this.coats.get(mesh);
    if (!coat) return;
    this.coats.delete(mesh);
    this.unwatchers.get(coat)?.();
    this.unwatchers.delete(coat);
    coat.padBounds(false);
    for (const pass of Object.values(coat.fur.passes)) pass.release(sourceOf(mesh));
    this.isStale = true;
  }

  /** Whether the mesh's fur came from its source. */
  inherits(mesh: AbstractMesh): boolean {
    return mesh.isAnInstance && this.coats.get(mesh)?.fur === this.coats.get(sourceOf(mesh))?.fur;
  }

  /** @returns nothing for a new material, until the next `update` */
  featureFor(surface: Material): FurFeature | undefined {
    const material = this.materials.find(surface);
    const feature = material && this.features.get(material);
    this.isStale ||= !feature;
    return feature;
  }

  layersOf(mesh: Mesh): Layers {
    const layers = this.layers.get(mesh.geometry!);
    return layers?.isCurrent ? layers : this.renewLayers(mesh);
  }

  /** Catches up with new instances, materials and geometry. Never call it while a frame is being drawn. */
  update(): void {
    this.sources.forEach(this.dressHeirs);
    if (!this.isStale) return;
    this.isStale = false;
    this.sources.clear();
    for (const mesh of this.coats.keys()) this.sources.add(sourceOf(mesh));
    const meshes = [...this.sources].filter((mesh) => mesh.geometry);
    this.updateLayers(meshes);
    this.updateFeatures(meshes);
  }

  /** The next frame makes them again. */
  dropLayers(): void {
    this.updateLayers([]);
    this.isStale = true;
  }

  dispose(): void {
    this.materials.dispose();
  }

  private readonly hasLayers = ({ geometry }: Mesh): boolean => !!this.layers.get(geometry!)?.isCurrent;

  /** Gives a mesh's fur to its new instances and levels of detail. */
  private readonly dressHeirs = (source: Mesh): void => {
    const { instances } = source;
    const levels = source.getLODLevels();
    for (let index = 0; index < instances.length; index++) this.inherit(instances[index], source);
    for (let index = 0; index < levels.length; index++) this.inherit(levels[index].mesh, source);
  };

  private inherit(heir: AbstractMesh | null, source: Mesh): void {
    // A disposed level stays in its mesh's list.
    if (!heir || this.coats.has(heir) || heir.isDisposed()) return;
    const coat = this.coats.get(source);
    if (coat) this.add(heir, coat.fur, coat.fit);
  }

  private renewLayers(mesh: Mesh): Layers {
    this.isStale = true;
    this.addLayers([...this.sources].filter((other) => other.geometry && other.parent === mesh.parent));
    return this.layers.get(mesh.geometry!)!;
  }

  private updateLayers(meshes: Mesh[]): void {
    const used = new Set(meshes.map((mesh) => mesh.geometry));
    for (const [geometry, layers] of this.layers) {
      if (used.has(geometry)) continue;
      this.layers.delete(geometry);
      layers.geometry.dispose();
    }
    if (!meshes.every(this.hasLayers)) this.addLayers(meshes);
  }

  private addLayers(meshes: Mesh[]): void {
    for (const group of groupSurfaces(meshes)) {
      if (group.every(this.hasLayers)) continue;
      computeShapes(group).forEach((shape, index) => {
        const geometry = group[index].geometry!;
        this.layers.get(geometry)?.geometry.dispose();
        this.layers.set(geometry, new Layers(geometry, shape));
      });
    }
  }

  private updateFeatures(meshes: Mesh[]): void {
    const surfaces = meshes.flatMap((mesh) => mesh.subMeshes ?? []).flatMap((subMesh) => subMesh.getMaterial() ?? []);
    const used = new Set(surfaces.map((surface) => this.materials.prepare(surface)));
    for (const [material, feature] of this.features) {
      if (used.delete(material)) continue;
      this.features.delete(material);
      feature.dispose();
    }
    for (const material of used) this.features.set(material, new FurFeature(material, this.internals));
  }
}
