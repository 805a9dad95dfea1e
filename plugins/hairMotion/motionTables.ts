import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { viewportInPixels } from "../../src/babylon/renderTarget.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";
import type { Values } from "../../src/parameters/parameter.js";
import { largestMagnification } from "../groom/index.js";
import type { GuidedHair } from "./guides/guidedHair.js";
import type { hairMotionInternals } from "./parameters.js";

/** Hair that is shorter than this on the screen, in pixels, is not seen to move. */
const fewestPixels = 6;

/** What the simulation of one mesh writes and its shader reads. */
export class MotionTables {
  /** For each point of each guide: how far it has moved, and 1 over the length of the segment before it. */
  readonly guides: VertexTable;
  readonly capsules = Matrix.Zero();
  /** False while the hair is exactly as groomed, which spares the shader its work. */
  isMoved = false;
  private readonly bindings: VertexTable;
  private previous?: VertexTable;
  private isPreviousCurrent = true;
  private seenAt: number;

  /** @param bone one that carries the hair, as vertices count them */
  constructor(
    private readonly mesh: Mesh,
    private readonly hair: GuidedHair,
    private readonly bone: number | undefined,
  ) {
    const scene = mesh.getScene();
    const texels = hair.verticesPerStrand ? 1 : 2;
    this.guides = new VertexTable("hair guides", scene, hair.guides.count, hair.guides.pointCount);
    this.bindings = new VertexTable("hair bindings", scene, hair.bindings.length / (4 * texels), texels);
    this.bindings.data.set(hair.bindings);
    this.seenAt = scene.getFrameId();
  }

  /** Whether any pass has lately drawn the hair large enough. */
  get isSeen(): boolean {
    const scene = this.mesh.getScene();
    // A snapshot is replayed without binding anything.
    return scene.getFrameId() - this.seenAt <= 2 || scene.getEngine().snapshotRendering;
  }

  noteDraw(): void {
    const scene = this.mesh.getScene();
    const pixels = 0.5 * viewportInPixels(scene).height * largestMagnification(this.mesh, this.bone);
    if (pixels * this.hair.longest >= fewestPixels) this.seenAt = scene.getFrameId();
  }

  keepPrevious(): void {
    if (this.previous) return;
    const { count, pointCount } = this.hair.guides;
    this.previous = new VertexTable("previous hair guides", this.mesh.getScene(), count, pointCount);
    this.previous.data.set(this.guides.data);
  }

  /** Call once a frame, before `guides` is written. */
  beginFrame(): void {
    if (!this.previous || this.isPreviousCurrent) return;
    this.previous.data.set(this.guides.data);
    this.previous.upload();
    this.isPreviousCurrent = true;
  }

  upload(): void {
    this.guides.upload();
    this.isPreviousCurrent = false;
  }

  fill(values: Values<typeof hairMotionInternals>): void {
    values.isStrands = this.hair.verticesPerStrand > 0;
    values.bindings = this.bindings.texture;
    values.bindingsShape = this.bindings.shape;
    values.guides = this.guides.texture;
    values.guidesShape = this.guides.shape;
    values.previousGuides = this.previous?.texture ?? null;
    values.capsules = this.capsules;
    values.state.set(this.hair.verticesPerStrand, +this.isMoved, 0, 0);
  }

  dispose(): void {
    for (const table of [this.guides, this.bindings, this.previous]) table?.dispose();
  }
}
