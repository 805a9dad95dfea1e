import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { flag, type ParameterTable, type TextureUse } from "../../src/parameters/parameter.js";
import { Dota2Plugin } from "../dota2/index.js";
import { EyePlugin, findIrises } from "../eye/index.js";
import { BakeFaceShadowTexture, BakeFringeTextureAsync, FacePlugin, recognizeFace } from "../face/index.js";
import { HairPlugin } from "../hair/index.js";
import { MatcapPlugin } from "../matcap/index.js";
import { outlineParameters } from "../outline/index.js";
import { RimPlugin } from "../rim/index.js";
import { ToonPlugin } from "../toon/index.js";
import type { Outfit, PluginType } from "./dressing.js";
import {
  featureKeys,
  owner,
  pluginKeys,
  type FeatureKey,
  type Look,
  type LookLayer,
  type LookOptions,
  type PluginKey,
} from "./look.js";
import { createTexture, invertsY, readOptions, type TextureSource } from "./readOptions.js";
import { StrokesPlugin } from "./strokes/strokesPlugin.js";
import type { Supplies } from "./supplies.js";

const types = {
  toon: ToonPlugin,
  dota2: Dota2Plugin,
  hair: HairPlugin,
  rim: RimPlugin,
  matcap: MatcapPlugin,
  face: FacePlugin,
  eye: EyePlugin,
  strokes: StrokesPlugin,
} as unknown as Record<PluginKey, PluginType>;

/** Fits a look's JSON to one model. It changes nothing on the model, so a bad look leaves no trace. */
export class Tailor {
  /** @param size the model's, in world units */
  constructor(
    private readonly meshes: readonly AbstractMesh[],
    private readonly size: number,
    private readonly supplies: Supplies,
  ) {}

  /** Checks every option, those of parts that match nothing included. */
  check(look: Look): void {
    [look, ...(look.parts ?? [])].forEach((layer, index) => {
      for (const key of featureKeys) {
        const where = index ? `parts[${index - 1}].${key}` : key;
        if (layer[key]) readOptions(where, this.tableOf(key), layer[key], this.size, () => null);
      }
    });
  }

  outfit(layer: LookLayer, material: PBRBaseMaterial, mesh: AbstractMesh): Outfit {
    const outfit = new Map<PluginType, Record<string, unknown>>();
    for (const key of pluginKeys) {
      const options = layer[key]?.onlyIfFound ? this.ifFound(key, layer[key], material, mesh) : layer[key];
      if (!options) continue;
      const values = this.read(key, options, mesh, material);
      delete values.onlyIfFound;
      outfit.set(types[key], values);
    }
    return outfit;
  }

  read(
    key: FeatureKey,
    options: LookOptions,
    mesh: AbstractMesh,
    material = mesh.material as PBRBaseMaterial | null,
  ): Record<string, unknown> {
    const getTexture = (source: TextureSource, use: TextureUse, name: string) => {
      if ((source as { bake?: boolean }).bake) return this.bake(`${key}.${name}`, options, mesh);
      const invertY = invertsY(material, use);
      const make = () => createTexture(source, use, invertY, mesh.getScene());
      return this.supplies.get([source, use.isColor, invertY], make);
    };
    return readOptions(key, this.tableOf(key), options, this.size, getTexture);
  }

  private tableOf(key: FeatureKey): ParameterTable {
    if (key === "outline") return outlineParameters;
    const search = key === "face" || key === "eye" ? { onlyIfFound: flag(false) } : undefined;
    return { isEnabled: flag(true), ...types[key].definition.parameters, ...search };
  }

  /** A name such as "body" or "eye" is only a hint, so the built-in looks ask for a face or an iris to be there. */
  private ifFound(key: PluginKey, options: LookOptions, material: PBRBaseMaterial, mesh: AbstractMesh) {
    if (key === "face") return recognizeFace(sourceOf(mesh)) && options;
    const texture = albedoTextureOf(material);
    if (!texture || options.irisCenter) return texture && options;
    const iris = this.supplies.order(["iris", texture.uniqueId], () => findIrises(texture))?.[0];
    return iris && (iris.hasHighlight ? { catchLightColor: [0, 0, 0], ...options } : options);
  }

  private bake(target: string, { forward, up, center, radius }: LookOptions, mesh: AbstractMesh): BaseTexture | null {
    const face = recognizeFace(sourceOf(mesh)) ?? mesh;
    const given = { forward: forward ?? null, up: up ?? null, center: center ?? null, radius: radius ?? null };
    const values = this.read("face", given, mesh);
    const head = Object.fromEntries(Object.keys(given).map((name) => [name, values[name]]));
    const key = [target, face.uniqueId, given];
    if (target === "face.shadowTexture")
      return this.supplies.get(key, () => BakeFaceShadowTexture("face shadow", face, head));
    if (target !== "face.fringeTexture") {
      throw new CharacterMaterialError(
        owner,
        `${target} cannot be baked. Only a face's shadowTexture and fringeTexture can.`,
      );
    }
    const hair = this.meshes.filter((other) => /hair|髪/i.test(other.material?.name ?? "") && other.isEnabled());
    return (hair.length && this.supplies.order(key, () => BakeFringeTextureAsync("fringe", face, hair, head))) || null;
  }
}
