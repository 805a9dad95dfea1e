import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue, reportError } from "../../src/errors.js";
import type { MeshFeature } from "../../src/features/feature.js";
import { findFeature } from "../../src/features/registry.js";
import { convertMaterials, type Conversion } from "../../src/materials/convertMaterials.js";
import { isConvertible, lostInConversion } from "../../src/materials/toPbr.js";
import { materialsOf } from "../../src/mesh/collectMeshes.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import type { SurfaceRole } from "../parts/index.js";
import { resize, type Added } from "./assignChanges.js";
import { Copies } from "./copies.js";
import { listLookFeatures } from "./features.js";
import { layerFor } from "./look.js";
import { checkOptions, LookReader, type Named } from "./lookReader.js";
import { MaterialPlugins } from "./materialPlugins.js";
import { MaterialVariants } from "./materialVariants.js";
import { MeshGroups } from "./meshGroups.js";
import { ModelSize } from "./modelSize.js";
import { owner } from "./owner.js";
import { planMaterials, planMeshes, pluginsIn, type Layers } from "./plan.js";
import { Resources } from "./resources.js";
import { describeUnmatched } from "./selectors.js";
import { Findings, type LookSurface } from "./surfaces.js";
import type { AnyLayer, Look } from "./types.js";

const models = /* @__PURE__ */ new WeakMap<Node, ModelLook>();

const namesNothing: Named = () => [];
const namesAll: Named = (key) => Object.keys(findFeature(key)!.parameters);

/** All that looks have done to one model. A look that replaces another takes it over, with its shaders and bakes. */
export class ModelLook {
  /** The `AppliedLook` that may change it. */
  handle?: object;
  private look: Look = {};
  private meshes: readonly AbstractMesh[] = [];
  private modelSize!: ModelSize;
  private size = 1;
  private materials = new Set<MaterialPlugins>();
  private withLengths: Added[] = [];
  private readonly conversions: Conversion[] = [];
  private readonly findings = new Findings();
  private readonly variants = new MaterialVariants();
  private readonly resources: Resources;
  private readonly groups: Map<MeshFeature, MeshGroups>;
  private readonly observers: { remove(isDeferred: boolean): void }[] = [];
  private readonly copies = new Copies(
    (copy, source) => this.groups.forEach((groups) => groups.adopt(copy, source)),
    () => this.apply(this.look, namesNothing),
  );

  /** @param given the part of the look whose names should all match something */
  static replace(root: Node, meshes: readonly AbstractMesh[], look: Look, given: Look, handle: object): ModelLook {
    const model = models.get(root) ?? new ModelLook(root);
    const before = { meshes: model.meshes, modelSize: model.modelSize };
    Object.assign(model, { meshes, modelSize: new ModelSize(root, meshes) });
    try {
      model.apply(look, namesAll);
    } catch (error) {
      Object.assign(model, before);
      if (model.handle) model.findings.update(model.meshes, model.look);
      else model.findings.dispose();
      throw error;
    }
    if (!model.handle) model.start();
    for (const mesh of meshes) {
      Copies.Of(mesh)?.setDetached(mesh, Copies.Of(mesh) !== model.copies);
      model.copies.watch(mesh);
    }
    model.handle = handle;
    model.reportUnmatched(given);
    return model;
  }

  private constructor(private readonly root: Node) {
    this.resources = new Resources(root.getScene(), () => this.apply(this.look, namesNothing));
    const features = listLookFeatures().filter((feature): feature is MeshFeature => !feature.type);
    this.groups = new Map(features.map((feature) => [feature, new MeshGroups(feature, root, this.copies)]));
  }

  get roles(): SurfaceRole[] {
    return this.meshes.flatMap((mesh) =>
      materialsOf(mesh).map((material, slot) => {
        const { role, reason } = this.findings.of(mesh, slot);
        return { mesh, material, role, reason };
      }),
    );
  }

  layerOf(mesh: AbstractMesh, slot: number): AnyLayer {
    const surface = this.surfacesOf(mesh)[slot];
    if (surface) return layerFor(this.look, surface.target);
    throw new CharacterMaterialError(
      owner,
      `mesh "${mesh.name}" has no material ${describeValue(slot)}. Pass a lower index.`,
    );
  }

  update(look: Look, changes: Look): void {
    if (changes.roles) this.findings.update(this.meshes, look);
    try {
      this.apply(look, (key, { target }) => Object.keys(layerFor(changes, target)[key] ?? {}));
    } finally {
      // A refused update leaves the earlier look, and so its roles.
      if (changes.roles) this.findings.update(this.meshes, this.look);
    }
    this.reportUnmatched(changes);
  }

  dispose(): void {
    this.handle = undefined;
    models.delete(this.root);
    for (const observer of this.observers) observer.remove(true);
    const adopted = this.listSurfaces().flatMap(({ material }) =>
      isPBRMaterial(material) ? MaterialPlugins.of(material) : [],
    );
    this.resources.track(() => {
      for (const plugins of new Set([...this.materials, ...adopted])) plugins.set(this);
      for (const groups of this.groups.values()) groups.set([]);
      this.variants.release(new Set());
    });
    for (const conversion of this.conversions.splice(0)) conversion.undo();
    this.findings.dispose();
    this.copies.dispose();
    const lenders = new Set(this.meshes.flatMap((mesh) => Copies.Of(mesh) ?? []));
    for (const mesh of this.meshes) Copies.Of(mesh)?.setDetached(mesh, false);
    for (const lender of lenders) lender.onReturned();
  }

  private start(): void {
    models.set(this.root, this);
    this.observers.push(
      this.root.onDisposeObservable.add(() =>
        this.isNeededByOthers() ? this.observers[1].remove(true) : this.dispose(),
      ),
      this.root.getScene().onBeforeRenderObservable.add(() => this.followSize()),
    );
  }

  private followSize(): void {
    if (!this.withLengths.length) return;
    const size = this.modelSize.measure();
    // Turning a model changes its measured scale in the last digits.
    if (Math.abs(size / this.size - 1) < 1e-4) return;
    this.size = size;
    for (const added of this.withLengths) resize(added, size);
  }

  /** Whether a mesh that outlives the root, such as a clone, is shaded by this look alone. */
  private isNeededByOthers(): boolean {
    if (this.copies.meshes.length) return true;
    const used = new Set(this.root.getScene().meshes.flatMap((mesh) => (mesh.isDisposed() ? [] : materialsOf(mesh))));
    return [...this.materials].some((plugins) => !plugins.isShared && used.has(plugins.material));
  }

  private surfacesOf(mesh: AbstractMesh): LookSurface[] {
    const original = this.copies.originalOf(mesh);
    const materialAt = (each: AbstractMesh, slot: number) => this.variants.originalOf(materialsOf(each)[slot] ?? null);
    return materialsOf(mesh).map((_, slot) => {
      const finding = this.findings.of(original, slot);
      const target = {
        mesh: original,
        material: materialAt(original, slot) ?? materialAt(mesh, slot),
        role: finding.role,
      };
      return { ...finding, mesh, material: materialAt(mesh, slot), target };
    });
  }

  /** The surfaces of the model and of its copies, except where a copy has been given some other material. */
  private listSurfaces(): LookSurface[] {
    const meshes = [...new Set([...this.meshes, ...this.copies.meshes])].filter((mesh) => !mesh.isDisposed());
    return meshes.flatMap((mesh) => {
      const original = Copies.Of(mesh)?.originalOf(mesh) ?? mesh;
      const isInherited = (own: Material | null, source: Material | null) =>
        own === source || !isPBRMaterial(own) || !isPBRMaterial(source) || MaterialPlugins.adopt(own, source);
      return this.surfacesOf(mesh).filter(
        ({ target }, slot) => isInherited(materialsOf(mesh)[slot], materialsOf(original)[slot]) || target.mesh === mesh,
      );
    });
  }

  private apply(look: Look, named: Named): void {
    const size = this.modelSize.measure(true);
    checkOptions(look, size);
    if (named === namesAll) this.findings.update(this.meshes, look);
    const listLayers = () => new Map(this.listSurfaces().map((surface) => [surface, layerFor(look, surface.target)]));
    let layers = listLayers();
    const conversion = this.convert(layers);
    if (conversion.converted.size) layers = listLayers();
    try {
      this.resources.track(() => this.show(layers, new LookReader(size, this.resources, named), named === namesAll));
    } catch (error) {
      conversion.undo();
      throw error;
    }
    if (conversion.converted.size) this.conversions.push(conversion);
    Object.assign(this, { look, size });
  }

  /** Converts the materials that are to get plugins, and names those that cannot. */
  private convert(layers: Layers): Conversion {
    const shaded = [...layers].filter(([, layer]) => pluginsIn(layer).length).map(([surface]) => surface);
    const canShade = ({ material }: LookSurface) => !!material && (isPBRMaterial(material) || isConvertible(material));
    const problems = shaded.flatMap((surface) => {
      const has = surface.material ? describeValue(surface.material) : "no material";
      return canShade(surface)
        ? []
        : `mesh "${surface.mesh.name}" has ${has}, which a look cannot shade. Give it a PBRMaterial.`;
    });
    if (problems.length && ![...layers.keys()].some(canShade)) throw new CharacterMaterialError(owner, problems[0]);
    const conversion = convertMaterials(
      owner,
      shaded.filter(({ material }) => !isPBRMaterial(material)).map(({ mesh }) => mesh),
    );
    for (const material of conversion.converted.keys()) {
      const lost = lostInConversion(material).join(", ");
      if (lost)
        problems.push(
          `material "${material.name}" is shaded without its ${lost}. Give it a PBRMaterial that has the like.`,
        );
    }
    for (const problem of problems) reportError(this, owner, problem);
    return conversion;
  }

  /** @param isNew the look replaces another, and so goes before the looks of other models that share its materials */
  private show(layers: Layers, reader: LookReader, isNew: boolean): void {
    const isBorrowed = ({ mesh, material }: LookSurface) => {
      const lender = Copies.Of(mesh);
      return !!lender && lender !== this.copies && materialsOf(lender.originalOf(mesh)).includes(material);
    };
    const variants = planMaterials(layers, reader, isBorrowed);
    const plans = [...this.groups].map(([feature, groups]) => {
      const planned = planMeshes(feature.key, layers, reader);
      for (const { meshes, request } of planned) {
        const problem = request && feature.describeObstacle(meshes, request.values, this.root, groups.has(meshes));
        if (problem) throw new CharacterMaterialError(`${owner}, ${feature.key}`, problem);
      }
      return [groups, planned] as const;
    });

    const assigned = this.variants.assign(variants);
    const wanted = new Map(assigned.map((material, index) => [MaterialPlugins.of(material), variants[index].requests]));
    for (const plugins of new Set([...this.materials, ...wanted.keys()])) plugins.set(this, wanted.get(plugins), isNew);
    this.materials = new Set(wanted.keys());
    this.variants.release(new Set<PBRBaseMaterial>(assigned));
    for (const [groups, planned] of plans) groups.set(planned, isNew);
    this.withLengths = [...this.materials, ...this.groups.values()]
      .flatMap(({ added }): Added[] => [...added.values()])
      .filter(({ request }) => request.lengths.length);
  }

  private reportUnmatched(look: Look): void {
    const targets = this.meshes.flatMap((mesh) => this.surfacesOf(mesh).map(({ target }) => target));
    for (const problem of describeUnmatched(look, targets)) reportError(this, owner, problem);
  }
}
