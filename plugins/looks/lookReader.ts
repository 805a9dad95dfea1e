import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { CharacterMaterialError } from "../../src/errors.js";
import type { PluginType } from "../../src/features/feature.js";
import { findFeature } from "../../src/features/registry.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { flag, type ParameterTable, type TextureUse } from "../../src/parameters/parameter.js";
import { findIrises } from "../eye/index.js";
import { BakeFaceShadowTexture, BakeFringeTextureAsync, recognizeFace } from "../face/index.js";
import type { Request } from "./assignChanges.js";
import { entriesOf, owner } from "./look.js";
import type { PluginRequests } from "./materialPlugins.js";
import { createTexture, invertsY, readOptions, type AnySource } from "./readOptions.js";
import type { Resources } from "./resources.js";
import type { AnyLayer, Look, LookOptions } from "./types.js";

/** Fits a look's JSON to one model. It changes nothing on the model, so a bad look leaves no trace. */
export class LookReader {
  /** @param size the model's, in world units */
  constructor(
    private readonly meshes: readonly AbstractMesh[],
    private readonly size: number,
    private readonly resources: Resources,
  ) {}

  /** Checks every option, those of parts that match nothing included. */
  check(look: Look): void {
    [look, ...(look.parts ?? [])].forEach((layer, index) => {
      for (const [key, options] of entriesOf(layer)) {
        const where = index ? `parts[${index - 1}].${key}` : key;
        if (options) readOptions(where, this.tableOf(key), options, this.size, () => null);
      }
    });
  }

  /** @param changes what the latest update says about this material */
  readPlugins(layer: AnyLayer, changes: AnyLayer, material: PBRBaseMaterial, mesh: AbstractMesh): PluginRequests {
    const requests = new Map<PluginType, Request>();
    for (const [key, given] of entriesOf(layer)) {
      const { type } = findFeature(key)!;
      const options = type && given?.onlyIfFound ? this.ifFound(key, given, material, mesh) : given;
      if (!type || !options) continue;
      const values = this.read(key, options, mesh, material);
      delete values.onlyIfFound;
      requests.set(type, { values, named: Object.keys(changes[key] ?? {}) });
    }
    return requests;
  }

  read(
    key: string,
    options: LookOptions,
    mesh: AbstractMesh,
    material = mesh.material as PBRBaseMaterial | null,
  ): Record<string, unknown> {
    const getTexture = (source: AnySource, use: TextureUse, name: string) => {
      if ((source as { bake?: boolean }).bake) return this.bake(`${key}.${name}`, options, mesh);
      const invertY = invertsY(material, use);
      const make = () => createTexture(source, use, invertY, mesh.getScene());
      return this.resources.get([source, use.isColor, invertY], make);
    };
    return readOptions(key, this.tableOf(key), options, this.size, getTexture);
  }

  private tableOf(key: string): ParameterTable {
    const search = key === "face" || key === "eye" ? { onlyIfFound: flag(false) } : undefined;
    return { ...findFeature(key)!.parameters, ...search };
  }

  /** A name such as "body" or "eye" is only a hint, so the built-in looks ask for a face or an iris to be there. */
  private ifFound(key: string, options: LookOptions, material: PBRBaseMaterial, mesh: AbstractMesh) {
    if (key === "face") return recognizeFace(sourceOf(mesh)) && options;
    const texture = albedoTextureOf(material);
    if (!texture || options.irisCenter) return texture && options;
    const iris = this.resources.getLater(["iris", texture.uniqueId], () => findIrises(texture))?.[0];
    return iris && (iris.hasHighlight ? { catchLightColor: [0, 0, 0], ...options } : options);
  }

  private bake(target: string, { forward, up, center, radius }: LookOptions, mesh: AbstractMesh): BaseTexture | null {
    const face = recognizeFace(sourceOf(mesh)) ?? mesh;
    const given = { forward: forward ?? null, up: up ?? null, center: center ?? null, radius: radius ?? null };
    const values = this.read("face", given, mesh);
    const head = Object.fromEntries(Object.keys(given).map((name) => [name, values[name]]));
    const key = [target, face.uniqueId, given];
    if (target === "face.shadowTexture")
      return this.resources.get(key, () => BakeFaceShadowTexture("face shadow", face, head));
    if (target !== "face.fringeTexture") {
      throw new CharacterMaterialError(
        owner,
        `${target} cannot be baked. Only a face's shadowTexture and fringeTexture can.`,
      );
    }
    const hair = this.meshes.filter((other) => /hair|髪/i.test(other.material?.name ?? "") && other.isEnabled());
    return (
      (hair.length && this.resources.getLater(key, () => BakeFringeTextureAsync("fringe", face, hair, head))) || null
    );
  }
}
