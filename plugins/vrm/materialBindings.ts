// What expressions do to colours and texture transforms.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { MToonPlugin } from "../mtoon/index.js";
import { ToonOutlineRenderer, type Outline } from "../outline/index.js";
import { claim } from "./copies.js";
import { addMark, markOf, type MaterialBind } from "./description.js";
import type { Model } from "./model.js";

const stockMaps = ["albedo", "emissive", "bump", "metallic", "ambient", "opacity"].map((name) => `${name}Texture`);
/** All but the matcap, which is not read by UVs. */
const mtoonMaps = ["shadeMultiplyTexture", "shadingShiftTexture", "rimMultiplyTexture", "uvAnimationMaskTexture"];
const outlineMaps = ["widthTexture"];

type Maps = Record<string, Texture | null | undefined>;

/** A look takes MToon's place, and brings its own outline. So both are looked up at each change. */
const mtoonOf = ({ material }: AbstractMesh) => material?.pluginManager?.getPlugin<MToonPlugin>("MToonPlugin") ?? null;
const outlineOf = (mesh: AbstractMesh) => mtoonOf(mesh) && ToonOutlineRenderer.Get(mesh.getScene()).getOutline(mesh);

/** The value that is being blended: a colour with alpha, or a scale and an offset. */
const value = [0, 0, 0, 0];

/** One property of one mesh's material, with the expressions that change it. */
export class MaterialBinding {
  readonly terms: { expression: number; target: MaterialBind["target"] }[] = [];
  private weights!: Float64Array;
  private isActive = false;

  constructor(
    private readonly mesh: AbstractMesh,
    private readonly type: MaterialBind["type"],
  ) {}

  /** @param weights by expression */
  apply(weights: Float64Array): void {
    const { mesh, type, terms } = this;
    // The first call mends a copy that was made in the middle of an expression.
    const wasActive = this.isActive || !this.weights;
    this.weights = weights;
    this.isActive = false;
    for (let index = 0; index < terms.length; index++) this.isActive ||= weights[terms[index].expression] > 0;
    const material = mesh.material as PBRMaterial | null;
    if (!material?.albedoColor || !(this.isActive || wasActive)) return;

    const mtoon = mtoonOf(mesh);
    if (type === "textureTransform") {
      this.transform(material, stockMaps);
      this.transform(mtoon, mtoonMaps);
      this.transform(outlineOf(mesh), outlineMaps);
    } else if (type === "color") this.tint(material, material.albedoColor);
    else if (type === "emissionColor") this.tint(material, material.emissiveColor);
    else if (type === "outlineColor") this.tint(material, outlineOf(mesh)?.color);
    else if (type === "shadeColor") this.tint(material, mtoon?.shadeColorFactor);
    else if (type === "matcapColor") this.tint(material, mtoon?.matcapFactor);
    else if (mtoon) this.tint(material, (mtoon.parametricRimColorFactor ??= Color3.Black()));
    if (material.isFrozen) material.markDirty(true);
  }

  private tint(material: PBRMaterial, color: Color3 | undefined): void {
    if (!color) return;
    color.toArray(value);
    value[3] = material.alpha;
    if (!this.blend(material)) return;
    color.set(Math.max(value[0], 0), Math.max(value[1], 0), Math.max(value[2], 0));
    if (this.type === "color") material.alpha = value[3];
  }

  private transform(holder: object | null, names: readonly string[]): void {
    for (let index = 0; holder && index < names.length; index++) {
      const texture = (holder as Maps)[names[index]];
      if (!texture) continue;
      value[0] = texture.uScale;
      value[1] = texture.vScale;
      value[2] = texture.uOffset;
      value[3] = texture.vOffset;
      if (!this.blend(texture)) continue;
      texture.uScale = value[0];
      texture.vScale = value[1];
      texture.uOffset = value[2];
      texture.vOffset = value[3];
    }
  }

  /**
   * Turns `value` from the present one into the new one. The base is taken as an expression starts, so that colours
   * which the application has set survive. It is kept on the object, so that copies and saved scenes have it too.
   * @returns false if the object is at its base, and stays there
   */
  private blend(object: PBRMaterial | Texture): boolean {
    const { terms, weights, type } = this;
    const { bases } = markOf(object);
    if (!bases?.[type] && !this.isActive) return false;
    const base = bases?.[type] ?? [...value];
    if (!bases?.[type] || !this.isActive)
      addMark(object, { bases: { ...bases, [type]: this.isActive ? base : undefined } });
    for (let at = 0; at < 4; at++) {
      value[at] = base[at];
      for (let index = 0; index < terms.length; index++) {
        value[at] += weights[terms[index].expression] * ((terms[index].target[at] ?? base[at]) - base[at]);
      }
    }
    return true;
  }
}

/** A cloned material shares its plugins' textures with the original, and a cloned mesh shares its outline. */
function separate(mesh: AbstractMesh, type: MaterialBind["type"], root: object): void {
  const transforms = type === "textureTransform";
  let outline: Outline | null = transforms || type === "outlineColor" ? outlineOf(mesh) : null;
  if (outline && !claim(outline, root)) {
    outline = ToonOutlineRenderer.Get(mesh.getScene()).addMeshes([mesh], outline.parameters.copy());
    claim(outline, root);
  }
  if (!transforms) return;
  for (const [holder, names] of [[mtoonOf(mesh), mtoonMaps] as const, [outline, outlineMaps] as const]) {
    for (const name of names) {
      const texture = (holder as Maps | null)?.[name];
      if (!texture || claim(texture, root)) continue;
      const copy = ((holder as unknown as Maps)[name] = texture.clone());
      claim(copy, root);
      mesh.onDisposeObservable.addOnce(() => copy.dispose());
    }
  }
}

export function bindMaterials(model: Model): MaterialBinding[] {
  const bindings = new Map<string, MaterialBinding>();
  model.description.expressions.forEach(({ materials }, expression) => {
    for (const { material, type, target } of materials) {
      for (const mesh of model.meshesWith(material)) {
        const key = `${mesh.uniqueId} ${type}`;
        if (!bindings.has(key)) {
          separate(mesh, type, model.root);
          bindings.set(key, new MaterialBinding(mesh, type));
        }
        bindings.get(key)!.terms.push({ expression, target });
      }
    }
  });
  return [...bindings.values()];
}
