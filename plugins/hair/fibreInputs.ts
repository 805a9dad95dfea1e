import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import type { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { ToHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { computeAzimuthalTable, fitResidual, tableSize, tableSlice } from "./azimuthalTable.js";
import type { HairInternals, HairValues } from "./parameters.js";

interface SharedTable {
  readonly indexOfRefraction: number;
  readonly texture: RawTexture3D;
  readonly residual: Vector4;
  users: number;
}

const tables = /* @__PURE__ */ new WeakMap<Scene, Map<number, SharedTable>>();

function createTable(scene: Scene, indexOfRefraction: number): SharedTable {
  const entries = computeAzimuthalTable(indexOfRefraction);
  // Not every device can filter floats, but those that can are spared a conversion at each read.
  const isFloat = scene.getEngine().getCaps().textureFloatLinearFiltering;
  const texels = isFloat ? entries : new Uint16Array(entries.length).map((_, index) => ToHalfFloat(entries[index]));
  const type = isFloat ? Constants.TEXTURETYPE_FLOAT : Constants.TEXTURETYPE_HALF_FLOAT;
  const { TEXTUREFORMAT_RGBA: format, TEXTURE_BILINEAR_SAMPLINGMODE: filter } = Constants;
  const texture = new RawTexture3D(texels, ...tableSize, format, scene, false, false, filter, type);
  texture.name = "hair table";
  return { indexOfRefraction, texture, residual: fitResidual(indexOfRefraction), users: 0 };
}

const lobeScale = (sharpness: number) => -sharpness / Math.expm1(-2 * sharpness);

/** Turns a plugin's parameters into what its fibre model reads, so that no pixel repeats the work. */
export class FibreInputs {
  private table?: SharedTable;

  constructor(
    private readonly scene: Scene,
    private readonly parameters: HairValues,
    private readonly internals: HairInternals,
  ) {}

  update(): void {
    const { parameters, internals } = this;
    // As hairLobeWidth. Narrower lobes would be lost in the rounding of a 32-bit cosine.
    const roughness = Math.max(parameters.longitudinalRoughness, 0.02);
    internals.width = 0.726 * roughness + 0.812 * roughness ** 2 + 3.7 * roughness ** 20;
    if (parameters.model !== "dEon") return this.release();

    const sharpness = internals.width ** -2;
    const { x, y, z, w } = internals.sharpness.set(sharpness, 4 * sharpness, sharpness / 4, sharpness / 4);
    internals.scale.set(lobeScale(x), lobeScale(y), lobeScale(z), lobeScale(w));
    const tilt = parameters.cuticleTilt;
    internals.tiltSine.set(Math.sin(-2 * tilt), Math.sin(tilt), Math.sin(4 * tilt), 0);
    internals.tiltCosine.set(Math.cos(2 * tilt), Math.cos(tilt), Math.cos(4 * tilt), 1);
    internals.tableSlice = tableSlice(parameters.azimuthalRoughness);
    if (this.table?.indexOfRefraction !== parameters.indexOfRefraction) this.acquire(parameters.indexOfRefraction);
  }

  /** Lets go of the table, which the last user disposes. */
  release(): void {
    const { table } = this;
    this.table = undefined;
    this.internals.table = null;
    if (!table || --table.users) return;
    tables.get(this.scene)?.delete(table.indexOfRefraction);
    table.texture.dispose();
  }

  private acquire(indexOfRefraction: number): void {
    this.release();
    const shared = tables.get(this.scene) ?? new Map<number, SharedTable>();
    const table = (this.table = shared.get(indexOfRefraction) ?? createTable(this.scene, indexOfRefraction));
    tables.set(this.scene, shared.set(indexOfRefraction, table));
    table.users++;
    this.internals.table = table.texture;
    this.internals.residual = table.residual;
  }
}
