import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isSkinnedOnCpu } from "../../src/babylon/meshes.js";
import { disposeAfterUse } from "../../src/textures/disposeAfterUse.js";
import { HairMotionPlugin } from "./hairMotionPlugin.js";
import { motionSettings, type MotionSettings } from "./parameters.js";
import type { Simulation } from "./simulation.js";

const numberSettings = /* @__PURE__ */ Object.keys(motionSettings).filter(
  (name) => name !== "gravity" && name !== "wind",
) as Exclude<keyof MotionSettings, "gravity" | "wind">[];

/** Ties a simulation to the mesh as it is now: its material, its bounds and its settings. */
export class MovingMesh {
  private readonly madeFor: Pick<Mesh, "material" | "geometry" | "skeleton" | "alwaysSelectAsActiveMesh">;
  private readonly vertexCount: number;
  /** The corners of the mesh's box at rest, and as it is. */
  private readonly corners: Vector3[];
  /** The settings that the simulation has. A vector can change without a word, so they are compared. */
  private readonly configured = new Array<number>(numberSettings.length + 3).fill(NaN);
  private detach?: () => void;

  constructor(
    private readonly mesh: Mesh,
    readonly simulation: Simulation,
  ) {
    const { material, geometry, skeleton, alwaysSelectAsActiveMesh } = mesh;
    this.detach = HairMotionPlugin.attach(material!, mesh, simulation.tables);
    this.madeFor = { material, geometry, skeleton, alwaysSelectAsActiveMesh };
    this.vertexCount = mesh.getTotalVertices();
    const { minimum, maximum } = mesh.getBoundingInfo();
    this.corners = [minimum, maximum, minimum, maximum].map((corner) => corner.clone());
    // The box of a skinned mesh belongs to whatever follows its bones, and cannot be widened here.
    if (skeleton) mesh.alwaysSelectAsActiveMesh = true;
  }

  get isOutdated(): boolean {
    const { mesh, madeFor } = this;
    if (mesh.geometry !== madeFor.geometry || mesh.getTotalVertices() !== this.vertexCount) return true;
    if (isSkinnedOnCpu(mesh)) return true;
    return mesh.skeleton !== madeFor.skeleton || (mesh.material !== madeFor.material && !!mesh.material);
  }

  advance(seconds: number, settings: MotionSettings, wasRunning: boolean): void {
    const { simulation } = this;
    if (this.noteSettings(settings)) simulation.configure(settings);
    simulation.tables.beginFrame();
    if (simulation.advance(seconds, settings, wasRunning)) this.fitBounds();
  }

  reset(): void {
    this.simulation.reset();
    this.fitBounds();
  }

  dispose(): void {
    const { mesh, simulation } = this;
    if (!this.detach) return;
    // While the next shader compiles, the last one draws the groom.
    simulation.reset();
    if (!mesh.isDisposed() && mesh.geometry === this.madeFor.geometry) this.fitBounds();
    if (this.madeFor.skeleton) mesh.alwaysSelectAsActiveMesh = this.madeFor.alwaysSelectAsActiveMesh;
    this.detach();
    this.detach = undefined;
    disposeAfterUse(mesh.getScene(), simulation.tables);
  }

  /** @returns whether any differs from the last call's */
  private noteSettings(settings: MotionSettings): boolean {
    const { configured } = this;
    const { gravity } = settings;
    let isChanged = configured[0] !== gravity.x || configured[1] !== gravity.y || configured[2] !== gravity.z;
    gravity.toArray(configured);
    for (let index = 0; index < numberSettings.length; index++) {
      const value = settings[numberSettings[index]] ?? 0;
      isChanged ||= configured[3 + index] !== value;
      configured[3 + index] = value;
    }
    return isChanged;
  }

  private fitBounds(): void {
    const { mesh, corners } = this;
    const bounds = mesh.getBoundingInfo();
    if (this.madeFor.skeleton || bounds.isLocked || mesh.hasThinInstances) return;
    // Hair that is longer than its guides moves a little farther than they do.
    const reach = 1.25 * this.simulation.reach[0];
    corners[2].copyFrom(corners[0]).addInPlaceFromFloats(-reach, -reach, -reach);
    corners[3].copyFrom(corners[1]).addInPlaceFromFloats(reach, reach, reach);
    bounds.reConstruct(corners[2], corners[3], mesh.worldMatrixFromCache);
    for (let index = 0; index < mesh.instances.length; index++) {
      const instance = mesh.instances[index];
      instance.getBoundingInfo().reConstruct(corners[2], corners[3], instance.worldMatrixFromCache);
    }
  }
}
