import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { singleInstance } from "../../src/babylon/extraShader.js";
import { masterOf } from "../../src/babylon/meshes.js";
import { extendStockPasses, type PassExtension } from "../../src/babylon/stockPasses.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { PassFeatures } from "../../src/passes/passFeatures.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { bindingsOfPlugin } from "../../src/plugin/definition.js";
import type { Character } from "./character.js";
import { definition, EffectsFeature, type EffectsSupplier } from "./effectsFeature.js";
import { effectsInternals } from "./internals.js";
import { MeshRows } from "./meshRows.js";
import { effectsName } from "./parameters.js";
import { restRow } from "./rows.js";
import { ShadedMesh } from "./shadedMesh.js";
import { passCodeOf } from "./stockPasses/passCode.js";

const rowNames = ["flash", "tint", "cut", "sweep", "edge", "groups"] as const;

const hasInstances = (mesh: Mesh) => mesh.hasThinInstances || (masterOf(mesh) ?? mesh).instances.length > 0;

/** False while that shader compiles, when the old one still draws the mesh. */
export const hasEffectsCode = (subMesh: SubMesh): boolean => !!subMesh.effect?.defines.includes("#define EFFECTS\n");

/** Gives meshes the effects' shaders on first use, and each draw its values. */
export class ShadedMeshes implements EffectsSupplier, PassExtension {
  readonly internals = new ParameterSet(effectsName, effectsInternals);
  readonly rows = new MeshRows();
  /** Set whenever a mesh is given other shaders. */
  hasRevised = false;
  private readonly meshes = new Map<AbstractMesh, ShadedMesh>();
  private readonly features = new PassFeatures((material) => new EffectsFeature(material, this));
  /** Bound while all instances of a batch are at rest. */
  private readonly emptyTable: VertexTable;
  private round = 0;

  /** @param beforeSurface is called before each draw of a material with the effects' code */
  constructor(
    scene: Scene,
    private readonly beforeSurface: () => void,
  ) {
    this.emptyTable = new VertexTable("no character effects", scene, 1);
  }

  has(mesh: AbstractMesh): boolean {
    return this.meshes.has(mesh);
  }

  /** Whether a draw of the submesh can show one character without the others. */
  canSingleOut(subMesh: SubMesh): boolean {
    return this.rows.countOf(subMesh) === 1 || hasEffectsCode(subMesh);
  }

  /** Puts all at rest, until their characters are written again. */
  clear(): void {
    this.round++;
    this.rows.clear();
  }

  write(character: Character): void {
    for (let index = 0; index < character.meshes.length; index++) {
      const placed = character.meshes[index];
      const source = sourceOf(placed);
      if (character.thinInstance !== undefined && !source.hasThinInstances) continue;
      this.rows.write(character, placed);
      // A mark needs a shader only to tell instances apart.
      if (!character.isShaded && !hasInstances(source) && !this.has(source)) continue;
      this.shade(source, character);
      const levels = source.getLODLevels?.() ?? [];
      for (let level = 0; level < levels.length; level++)
        if (levels[level].mesh) this.shade(levels[level].mesh!, character);
    }
  }

  fillTables(): void {
    this.meshes.forEach(this.fillTable);
  }

  release(character: Character): void {
    for (const shaded of this.meshes.values()) {
      if (shaded.users.delete(character) && !shaded.users.size) this.forget(shaded);
    }
  }

  describeShader(mesh: AbstractMesh, isBatch: boolean): void {
    const { values } = this.internals;
    const maps = this.meshes.get(mesh)?.maps;
    values.table = isBatch ? this.emptyTable.texture : null;
    values.tintMask = maps?.tintMask ?? null;
    values.dissolveTexture = maps?.dissolveTexture ?? null;
  }

  describeSurface(subMesh: SubMesh): void {
    this.describeDraw(subMesh, singleInstance());
    this.beforeSurface();
  }

  variantOf(mesh: Mesh): number {
    const map = this.meshes.get(mesh)!.maps.dissolveTexture;
    const set = map ? map.coordinatesIndex + 1 : 0;
    return set && mesh.isVerticesDataPresent(set > 1 ? `uv${set}` : "uv") ? set : 0;
  }

  readonly codeOf = passCodeOf;

  bind(effect: Effect, subMesh: SubMesh, isDepth: boolean): void {
    const { values } = this.internals;
    this.describeDraw(subMesh, null);
    // Whatever reads a depth map would take the dither for edges.
    values.draw.w = isDepth ? 0 : 1;
    const bindings = bindingsOfPlugin(definition);
    for (let index = 0; index < bindings.length; index++) {
      const value = values[bindings[index].key as keyof typeof values];
      if (value) bindings[index].bind(effect, value);
    }
    values.draw.w = 1;
  }

  dispose(): void {
    // The effects' shaders go on drawing with these values while the plain ones compile.
    this.describeRow(restRow, undefined);
    this.features.dispose();
    this.emptyTable.dispose();
  }

  private readonly forget = (shaded: ShadedMesh): void => {
    if (this.meshes.delete(shaded.mesh)) shaded.dispose();
  };

  private readonly fillTable = (shaded: ShadedMesh): void => {
    if (shaded.round === this.round && hasInstances(shaded.mesh)) shaded.fillTable(this.rows);
  };

  /** @param single the mesh or instance that an extra pass draws by itself */
  private describeDraw(subMesh: SubMesh, single: AbstractMesh | null): void {
    const mesh = subMesh.getRenderingMesh();
    const shaded = this.meshes.get(mesh);
    const isBatch = hasInstances(mesh) && !single && !subMesh.getReplacementMesh();
    const table = isBatch && shaded?.round === this.round ? shaded.table : undefined;
    this.describeShader(mesh, true);
    this.describeRow(this.rows.rowOf(single ?? subMesh.getEffectiveMesh()), table);
  }

  private describeRow(row: Readonly<Float32Array>, table: VertexTable | undefined): void {
    const { values } = this.internals;
    if (table) values.table = table.texture;
    if (table) values.tableShape.copyFrom(table.shape);
    else values.tableShape.setAll(0);
    for (let slot = 0; slot < rowNames.length; slot++) values[rowNames[slot]].fromArray(row, 4 * slot);
  }

  private shade(mesh: Mesh, character: Character): void {
    let shaded = this.meshes.get(mesh);
    if (!shaded) this.meshes.set(mesh, (shaded = new ShadedMesh(mesh, this.forget)));
    shaded.users.add(character);
    shaded.round = this.round;
    const { tintMask, dissolveTexture } = character.parameters.values;
    let isStale = shaded.useMap("tintMask", tintMask);
    isStale = shaded.useMap("dissolveTexture", dissolveTexture) || isStale;
    for (let index = 0; index < (mesh.subMeshes?.length ?? 0); index++) {
      const material = mesh.subMeshes[index].getMaterial();
      if (!material || shaded.materials.has(material)) continue;
      shaded.materials.add(material);
      isStale = true;
      if (isPBRMaterial(material)) this.features.of(material);
      else {
        const problem = `mesh "${mesh.name}" has a ${material.getClassName()}, which effects cannot change. Give it a PBRMaterial.`;
        reportError(mesh, effectsName, problem);
      }
    }
    if (character.isCut) shaded.restorePasses ??= extendStockPasses(mesh, this);
    if (!isStale) return;
    // Made now, since on WebGL that unbinds a texture.
    void this.emptyTable.texture;
    shaded.revise();
    this.hasRevised = true;
  }
}
