import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { CharacterMaterialError } from "../../src/errors.js";
import type { PluginType } from "../../src/features/feature.js";
import { findFeature } from "../../src/features/registry.js";
import { flag, type ParameterTable, type TextureUse } from "../../src/parameters/parameter.js";
import { findIrises } from "../eye/index.js";
import { BakeFaceShadowTexture, BakeFringeTextureAsync } from "../face/index.js";
import { holdsFace, isOnFace } from "../parts/index.js";
import type { Request } from "./assignChanges.js";
import { entriesOf } from "./look.js";
import type { PluginRequests } from "./materialPlugins.js";
import { owner } from "./owner.js";
import { createTexture, invertsY, readOptions, timesModelSizeOf, type AnySource } from "./readOptions.js";
import type { Resources } from "./resources.js";
import type { LookSurface } from "./surfaces.js";
import type { AnyLayer, Look, LookOptions } from "./types.js";

/** Gives the options that an update has named for a feature on a surface. */
export type Named = (key: string, surface: LookSurface) => string[];

function tableOf(key: string): ParameterTable {
  const search = key === "face" || key === "eye" ? { onlyIfFound: flag(false) } : undefined;
  return { ...findFeature(key)!.parameters, ...search };
}

/** Checks every option, those of parts that match nothing included. */
export function checkOptions(look: Look, size: number): void {
  [look, ...(look.parts ?? [])].forEach((layer, index) => {
    for (const [key, given] of entriesOf(layer)) {
      const where = index ? `parts[${index - 1}].${key}` : key;
      const { keep = [], ...options } = given ?? {};
      const table = tableOf(key);
      readOptions(where, table, options, size, () => null);
      if (Array.isArray(keep) && keep.every((name) => typeof name === "string" && Object.hasOwn(table, name))) continue;
      throw new CharacterMaterialError(
        `${owner}, ${where}`,
        `keep must list some of: ${Object.keys(table).join(", ")}.`,
      );
    }
  });
}

/** Turns a look's JSON into values for one model. It changes nothing on the model, so a bad look leaves no trace. */
export class LookReader {
  /** @param size the model's, in world units */
  constructor(
    private readonly size: number,
    private readonly resources: Resources,
    private readonly named: Named,
  ) {}

  readPlugins(layer: AnyLayer, surface: LookSurface): PluginRequests {
    const requests = new Map<PluginType, Request>();
    for (const [key, given] of entriesOf(layer)) {
      const { type } = findFeature(key)!;
      const options = type && given?.onlyIfFound ? this.ifFound(key, given, surface) : given;
      if (type && options) requests.set(type, this.read(key, options, surface));
    }
    return requests;
  }

  read(key: string, { keep, ...given }: LookOptions, surface: LookSurface): Request {
    const options: Record<string, unknown> = given;
    delete options.onlyIfFound;
    const getTexture = (source: AnySource, use: TextureUse, name: string) => {
      if ((source as { bake?: boolean }).bake) return this.bake(`${key}.${name}`, options, surface);
      const invertY = invertsY(surface.material, use);
      const make = () => createTexture(source, use, invertY, surface.mesh.getScene());
      return this.resources.get([source, use.isColor, invertY], make);
    };
    const names = Object.keys(options);
    // MToon's values and textures come from the avatar's file, and a look can only mean to adjust them.
    const kept = (keep ?? (key === "mtoon" ? [] : undefined)) as string[] | undefined;
    return {
      values: readOptions(key, findFeature(key)!.parameters, options, this.size, getTexture),
      named: this.named(key, surface),
      overrides: kept && names.filter((name) => !kept.includes(name)),
      lengths: names.flatMap((name) => {
        const times = timesModelSizeOf(options[name]);
        return times === undefined ? [] : [[name, times] as const];
      }),
    };
  }

  private ifFound(key: string, options: LookOptions, surface: LookSurface) {
    if (key === "face") return (holdsFace(surface) || isOnFace(surface)) && surface.face && options;
    const texture = albedoTextureOf(surface.material as PBRBaseMaterial);
    if (!texture || options.irisCenter) return texture && options;
    const id = (texture.getInternalTexture() ?? texture).uniqueId;
    const iris = this.resources.getLater(["iris", id], () => findIrises(texture))?.[0];
    return iris && (iris.hasHighlight ? { catchLightColor: [0, 0, 0], ...options } : options);
  }

  private bake(target: string, { forward, up, center, radius }: LookOptions, surface: LookSurface): BaseTexture | null {
    const face = surface.face ?? surface.mesh;
    const given = { forward: forward ?? null, up: up ?? null, center: center ?? null, radius: radius ?? null };
    const { values } = this.read("face", given, surface);
    const head = Object.fromEntries(Object.keys(given).map((name) => [name, values[name]]));
    // Copies of a face have its geometry, and so its maps.
    const key = [target, face.geometry?.uniqueId, given];
    if (target === "face.shadowTexture")
      return this.resources.get(key, () => BakeFaceShadowTexture("face shadow", face, head));
    if (target !== "face.fringeTexture") {
      const problem = `${target} cannot be baked. Only a face's shadowTexture and fringeTexture can.`;
      throw new CharacterMaterialError(owner, problem);
    }
    // The root of a model that is only a template is often disabled, so only the mesh's own switch counts.
    const hair = surface.hair.filter((mesh) => mesh.isEnabled(false) && !mesh.isDisposed());
    const make = () => BakeFringeTextureAsync("fringe", face, hair, head);
    return (hair.length && this.resources.getLater([...key, hair.map((mesh) => mesh.uniqueId)], make)) || null;
  }
}
