import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { Assignments, levelsOf } from "../../src/passes/assignments.js";
import { GeometryCache } from "../../src/passes/geometryCache.js";
import type { Fit } from "./fit.js";
import type { FurStyle } from "./furStyle.js";
import { layersRecipe } from "./layers.js";
import { padBounds } from "./padding.js";

/** A mesh and those that may take its fur from it. */
const familyOf = (mesh: AbstractMesh): AbstractMesh[] => [mesh, ...((mesh as Mesh).instances ?? []), ...levelsOf(mesh)];

/** Which meshes of a scene have which fur, and what was made for their geometries. */
export class FurredMeshes {
  readonly furs: Assignments<FurStyle>;
  readonly layers = new GeometryCache(layersRecipe);
  /** Furs that have lost a mesh, and may have none left. */
  readonly shrunk = new Set<FurStyle>();
  /** For each mesh that was given fur itself. */
  private readonly fits = new Map<AbstractMesh, Fit>();

  /** @param onUnused called with a mesh whose geometry no fur draws any more */
  constructor(onUnused: (source: Mesh) => void) {
    this.furs = new Assignments({
      onCloned: (clone, original) => this.fits.set(clone, this.fits.get(original)!),
      onRemoved: (mesh, fur) => {
        this.fits.delete(mesh);
        this.shrunk.add(fur);
        for (const each of familyOf(mesh)) padBounds(each, null, null);
      },
      onUnused: (source) => {
        this.layers.release(source);
        onUnused(source);
      },
    });
  }

  add(fur: FurStyle, fits: ReadonlyMap<AbstractMesh, Fit>): void {
    for (const [mesh, fit] of fits) {
      this.furs.set(mesh, fur);
      this.fits.set(mesh, fit);
      this.padFamily(fit, mesh);
    }
    this.layers.prepare(this.furs.sourcesOf(fur));
  }

  /** The mesh must have fur. */
  fitOf(placed: AbstractMesh): Fit {
    return this.fits.get(this.furs.ownerOf(placed)!)!;
  }

  /** With the instances and levels of detail that take it from their source. */
  meshesOf(fur: FurStyle): AbstractMesh[] {
    return [...new Set(this.furs.meshesOf(fur).flatMap(familyOf))].filter((mesh) => this.furs.get(mesh) === fur);
  }

  /** Whether the mesh has a fur that is not just that of its source. */
  hasOwnFur(mesh: AbstractMesh): boolean {
    const fur = this.furs.get(mesh);
    return !!fur && !(mesh.isAnInstance && fur === this.furs.get(sourceOf(mesh)));
  }

  /** Call before each frame, so that no fur is culled while it is in view. */
  padBounds(): void {
    this.fits.forEach(this.padFamily);
  }

  private readonly padFamily = (_: Fit, mesh: AbstractMesh): void => {
    this.pad(mesh);
    const { instances } = mesh as { instances?: AbstractMesh[] };
    for (let index = 0; instances && index < instances.length; index++) this.pad(instances[index]);
  };

  private pad(mesh: AbstractMesh): void {
    const { isEnabled, length } = this.furs.get(mesh)!.parameters.values;
    padBounds(mesh, isEnabled ? this.fitOf(mesh) : null, length);
  }
}
