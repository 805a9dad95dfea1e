import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { ApplyLook, type AppliedLook } from "../plugins/index.js";
import { lightingModels, mergeLooks } from "../plugins/looks/look.js";
import type { FeatureKey, Look, LookLayer, LookOptions } from "../plugins/looks/look.js";
import { createTexture, invertsY, readOptions } from "../plugins/looks/readOptions.js";
import { collectMeshes } from "../src/mesh/collectMeshes.js";
import type { TextureUse } from "../src/parameters/parameter.js";
import { featureOf, features, type Feature, type Live } from "./features.js";
import { toJson } from "./optionValues.js";
import type { Edit, Setup } from "./setup.js";

/** The name of a material, or null for the whole model. */
export type Part = string | null;

/** A feature on a part, with its options as JSON. */
export interface Card {
  readonly feature: Feature;
  readonly options: LookOptions;
}

const describe = ({ parameters }: Live): LookOptions =>
  Object.fromEntries(Object.entries(parameters.values).map(([name, value]) => [name, toJson(value)]));

function without<Layer extends LookLayer>(layer: Layer, keys: readonly string[]): Layer {
  return Object.fromEntries(Object.entries(layer).filter(([key]) => !keys.includes(key))) as Layer;
}

/** Keeps a model's shading and its setup the same. A change that throws reaches neither. */
export class Shading {
  readonly meshes: AbstractMesh[];
  private applied: AppliedLook;
  /** The textures made for edits. A look takes care of its own. */
  private readonly textures = new Set<BaseTexture>();

  /** @param size the model's, in world units */
  constructor(
    private readonly root: Node,
    private readonly size: number,
    private readonly setup: Setup,
  ) {
    this.meshes = collectMeshes("The model", root);
    for (const edit of setup.edits) this.applyEdit(edit);
    this.applied = this.wear(setup.preset, setup.look);
  }

  get parts(): string[] {
    return [...new Set(this.meshes.flatMap((mesh) => mesh.material?.name ?? []))];
  }

  /** The preset with all changes. */
  get look(): Look {
    return this.applied.look;
  }

  cardsOf(part: Part): Card[] {
    const layer = this.layerOf(part);
    return features.flatMap((feature) => {
      const live = this.find(part, feature)[0];
      const inLook = layer[feature.key as FeatureKey];
      // A look asks for faces and eyes only where they are found.
      if (inLook) return part === null || live ? { feature, options: inLook } : [];
      const edit = this.editOf(part, feature);
      const isOwn = live && (part !== null || edit?.options);
      return isOwn ? { feature, options: { ...describe(live), ...edit?.options } } : [];
    });
  }

  wear(preset: string | null, look: Look): AppliedLook {
    this.applied = ApplyLook(this.root, preset ?? {}, look);
    Object.assign(this.setup, { preset, look });
    return this.applied;
  }

  add(part: Part, feature: Feature): void {
    if (!feature.isInLooks) return this.edit(part, feature, { ...feature.starter });
    const { key, starter } = feature;
    const search = (key === "face" || key === "eye") && { onlyIfFound: part === null };
    const isModel = (lightingModels as readonly string[]).includes(key);
    // Another lighting model in a part would win over this one.
    if (part === null && isModel) this.strip(lightingModels.filter((other) => other !== key));
    this.changeLook(part, { [key]: { ...starter, ...search } });
  }

  change(part: Part, feature: Feature, options: LookOptions): void {
    if (this.layerOf(part)[feature.key as FeatureKey]) this.changeLook(part, { [feature.key]: options });
    else this.edit(part, feature, options);
  }

  remove(part: Part, feature: Feature): void {
    const { key } = feature;
    if (!this.layerOf(part)[key as FeatureKey] && key !== "outline") this.edit(part, feature, null);
    else if (part === null) this.strip([key]);
    else this.changeLook(part, { [key]: null });
  }

  invertsY(part: Part, use: TextureUse): boolean {
    return invertsY(this.meshesOf(part)[0]?.material, use);
  }

  private meshesOf(part: Part): AbstractMesh[] {
    return this.meshes.filter((mesh) => !mesh.isAnInstance && (part === null || mesh.material?.name === part));
  }

  private find(part: Part, feature: Feature): Live[] {
    return [...new Set(this.meshesOf(part).flatMap((mesh) => feature.find(mesh) ?? []))];
  }

  private layerOf(part: Part): LookLayer {
    return part === null ? this.look : this.applied.layerOf(this.meshesOf(part)[0]);
  }

  private changeLook(part: Part, layer: LookLayer): void {
    const changes = part === null ? layer : { parts: [{ materials: part, ...layer }] };
    this.applied.update(changes);
    this.setup.look = mergeLooks(this.setup.look, changes);
  }

  /** Takes features out of every layer. Changes to a preset cannot say that, so the look stands alone from then on. */
  private strip(keys: readonly string[]): void {
    const { parts = [], ...top } = this.look;
    const kept = parts.map((part) => without(part, keys)).filter((part) => features.some(({ key }) => key in part));
    this.wear(null, { ...without(top, [...keys, "format"]), parts: kept });
  }

  private editOf(part: Part, { key }: Feature): Edit | undefined {
    return this.setup.edits.filter((edit) => edit.part === part && edit.feature === key).at(-1);
  }

  private edit(part: Part, feature: Feature, options: LookOptions | null): void {
    const edit = { part, feature: feature.key, options };
    const earlier = this.editOf(part, feature);
    this.applyEdit(edit);
    const { edits } = this.setup;
    // An edit that came in between may have reached the same fur or outline, so it keeps its place in the order.
    const isLatest = earlier === edits.filter((other) => other.feature === feature.key).at(-1);
    if (earlier?.options && options && isLatest) earlier.options = { ...earlier.options, ...options };
    else edits.push(edit);
  }

  private applyEdit({ part, feature: key, options }: Edit): void {
    const feature = featureOf(key);
    const scene = this.root.getScene();
    if (!options) return this.find(part, feature).forEach((live) => live.dispose?.());
    const values = readOptions(key, feature.table, options, this.size, (source, use, name) => {
      if (typeof source !== "string" && !source.ramp) throw new Error(`${key}.${name} must be a file or a ramp.`);
      const texture = createTexture(source, use, this.invertsY(part, use), scene)!;
      this.textures.add(texture);
      return texture;
    });
    if (part === null && feature.spansModel && !this.find(part, feature).length) feature.create!(this.root);
    for (const mesh of this.meshesOf(part)) if (!feature.find(mesh)) feature.create?.(mesh);
    const given = Object.fromEntries(Object.keys(options).map((name) => [name, values[name]]));
    for (const { parameters } of this.find(part, feature)) {
      const before = parameters.textures;
      parameters.assign(given);
      const replaced = before.filter((texture) => !parameters.textures.includes(texture));
      for (const texture of replaced) if (this.textures.delete(texture)) texture.dispose();
    }
  }
}
