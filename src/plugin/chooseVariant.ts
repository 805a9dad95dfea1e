// Decides which plugins a mesh's shader has, and writes their defines.
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { declareDefines } from "../babylon/pluginManager.js";
import {
  countStockSamplers,
  dropReplacedTerms,
  hasAmbientLight,
  hasManyShadows,
  maxSamplers,
  restoreReplacedTerms,
} from "../babylon/stockDefines.js";
import { fitVertexBuffers } from "../babylon/vertexBuffers.js";
import { reportError } from "../errors.js";
import type { Defines } from "../parameters/shaderBinding.js";
import type { ShaderFeature } from "./shaderFeature.js";

export interface Variant {
  readonly enabled: readonly ShaderFeature[];
  /** The vertex attributes that the plugins add. */
  readonly attributes: ReadonlySet<string>;
}

const hostDefines = [
  "CM_ACTIVE",
  "CM_MODEL",
  "CM_STOCK_SPECULAR",
  "CM_AMBIENT",
  "CM_RIGHT_HANDED",
  "CM_MANY_SHADOWS",
  "CM_VERTEX_COLOR",
];

/** The defines that each set was last given, which must go again with their plugins. */
const written = /* @__PURE__ */ new WeakMap<Defines, readonly string[]>();

function writeDefines(
  defines: Defines,
  features: readonly ShaderFeature[],
  enabled: readonly ShaderFeature[],
  mesh: AbstractMesh,
): Variant {
  const names = [...hostDefines, ...features.flatMap((feature) => feature.defineNames)];
  for (const name of [...(written.get(defines) ?? []), ...names]) defines[name] = false;
  written.set(defines, names);
  declareDefines(defines as unknown as MaterialDefines, names);

  const isUnlit = enabled.some((feature) => feature.owner.dropsLighting);
  const model = isUnlit ? undefined : enabled.find((feature) => feature.definition.isLightingModel);
  const keepsSpecular = !!model?.owner.keepsStockSpecular;
  if (model) dropReplacedTerms(defines, keepsSpecular);
  const isActive = (defines.CM_ACTIVE = enabled.length > 0);
  defines.CM_MODEL = !!model;
  defines.CM_STOCK_SPECULAR = keepsSpecular;
  defines.CM_AMBIENT = isActive && hasAmbientLight(defines);
  defines.CM_RIGHT_HANDED = isActive && mesh.getScene().useRightHandedSystem;
  defines.CM_MANY_SHADOWS = isActive && hasManyShadows(defines);
  const attributes = new Set<string>();
  for (const feature of enabled) {
    feature.owner.prepare?.({ mesh, defines, attributes });
    feature.writeDefines(defines, mesh);
  }
  return { enabled, attributes };
}

export function chooseVariant(
  material: PBRBaseMaterial,
  mesh: AbstractMesh,
  materialDefines: MaterialDefines,
  features: readonly ShaderFeature[],
): Variant {
  const defines = materialDefines as unknown as Defines;
  restoreReplacedTerms(defines);
  let enabled = features.filter(({ owner }) => owner.isEnabledOn?.(mesh) ?? owner.isEnabled);
  if (enabled.some((feature) => feature.owner.dropsLighting)) {
    enabled = enabled.filter((feature) => feature.definition.shapesSurface);
  }
  const stock = { ...defines };
  const variant = writeDefines(defines, features, enabled, mesh);
  if (!enabled.length) return variant;

  const samplers = enabled.reduce((sum, feature) => sum + feature.countSamplers(defines), countStockSamplers(defines));
  if (samplers <= maxSamplers) {
    if (mesh.geometry) fitVertexBuffers(mesh.geometry, !!defines.INSTANCES);
    return variant;
  }
  reportError(
    material,
    enabled.map((feature) => feature.definition.name).join(", "),
    `material "${material.name}" needs ${samplers} samplers on mesh "${mesh.name}", and devices offer ` +
      `${maxSamplers}. It is drawn as plain PBR until a texture or a shadow is removed.`,
  );
  Object.assign(defines, stock);
  return writeDefines(defines, features, [], mesh);
}
