import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import type { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { ToHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { disposeAfterUse } from "../../../src/textures/disposeAfterUse.js";
import { depthOf, tableSize } from "./azimuthalTable.js";
import { computeDEonTable, sheetSize, tileOf } from "./dEonTable.js";
import type { FurFibre } from "./doubleCylinder/cuticle.js";
import { computeDoubleCylinderTable } from "./doubleCylinder/table.js";

type Fibre = FurFibre & { readonly model: string; readonly azimuthalRoughness: number };

/** The internal parameters through which a shader reads a table. */
export interface TableInputs {
  /** For `dEon` only. */
  sheet?: BaseTexture | null;
  table: BaseTexture | null;
  tableSlice: number;
  tableConstants: Vector4;
}

interface SharedTable {
  readonly fibre: Fibre;
  readonly texture: BaseTexture;
  readonly constants: Vector4;
  readonly slices: number;
  users: number;
}

const tables = /* @__PURE__ */ new WeakMap<Scene, Set<SharedTable>>();

const hasSameTable = (a: Fibre, b: Fibre) =>
  a.model === b.model &&
  a.indexOfRefraction === b.indexOfRefraction &&
  (a.model === "dEon" ||
    (a.cuticleLayers === b.cuticleLayers &&
      a.medullaRadius === b.medullaRadius &&
      a.medullaScattering === b.medullaScattering &&
      a.medullaAbsorption === b.medullaAbsorption &&
      a.medullaAnisotropy === b.medullaAnisotropy));

function createTable(scene: Scene, fibre: Fibre): SharedTable {
  const { entries, constants } =
    fibre.model === "dEon" ? computeDEonTable(fibre.indexOfRefraction) : computeDoubleCylinderTable(fibre);
  // Not every device can filter floats, but those that can are spared a conversion at each read.
  const isFloat = scene.getEngine().getCaps().textureFloatLinearFiltering;
  const texels = isFloat ? entries : new Uint16Array(entries.length).map((_, index) => ToHalfFloat(entries[index]));
  const type = isFloat ? Constants.TEXTURETYPE_FLOAT : Constants.TEXTURETYPE_HALF_FLOAT;
  const { TEXTUREFORMAT_RGBA: format, TEXTURE_BILINEAR_SAMPLINGMODE: filter } = Constants;
  const [columns, rows] = tableSize;
  const slices = entries.length / (4 * columns * rows);
  const rest = [format, scene, false, false, filter, type] as const;
  const texture =
    fibre.model === "dEon"
      ? new RawTexture(texels, ...sheetSize, ...rest)
      : new RawTexture3D(texels, columns, rows, slices, ...rest);
  texture.name = "hair table";
  texture.anisotropicFilteringLevel = 1;
  texture.wrapU = texture.wrapV = texture.wrapR = Constants.TEXTURE_CLAMP_ADDRESSMODE;
  return { fibre: { ...fibre }, texture, constants, slices, users: 0 };
}

/** One user's hold on the table of a `dEon` or `doubleCylinder` fibre. A scene builds each table once. */
export class FibreTable {
  private held?: SharedTable;

  constructor(private readonly scene: Scene) {}

  /** Points `inputs` at the table of a fibre, or at none. */
  update(fibre: Fibre | null, inputs: TableInputs): void {
    inputs.sheet = inputs.table = null;
    if (!fibre) return this.release();
    const table = this.held && hasSameTable(this.held.fibre, fibre) ? this.held : this.acquire(fibre);
    inputs.tableConstants = table.constants;
    const depth = depthOf(fibre.azimuthalRoughness);
    if (table.texture.is3D) {
      inputs.table = table.texture;
      inputs.tableSlice = (depth * (tableSize[2] - 1)) / (table.slices - 1);
    } else {
      inputs.sheet = table.texture;
      inputs.tableSlice = tileOf(depth);
    }
  }

  /** Lets go of the table, which the last user disposes. */
  release(): void {
    const { held } = this;
    this.held = undefined;
    if (!held || --held.users) return;
    tables.get(this.scene)?.delete(held);
    disposeAfterUse(this.scene, held.texture);
  }

  private acquire(fibre: Fibre): SharedTable {
    this.release();
    const shared = tables.get(this.scene) ?? new Set<SharedTable>();
    const table = [...shared].find((each) => hasSameTable(each.fibre, fibre)) ?? createTable(this.scene, fibre);
    tables.set(this.scene, shared.add(table));
    table.users++;
    return (this.held = table);
  }
}
