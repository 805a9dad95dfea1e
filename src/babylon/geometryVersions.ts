import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { isSkinnedOnCpu } from "./meshes.js";

/** Numbers that grow as a geometry changes. */
export interface GeometryVersions {
  /** Grows with every change. */
  readonly vertices: number;
  /** Grows too, except while the vertices move on every frame or with a skeleton. Dear work can wait for it. */
  readonly shape: number;
}

const watchedKinds = /^(position|normal|color|uv2?|matrices\w+)$/;

class Watch implements GeometryVersions {
  vertices = 0;
  shape = 0;
  private readonly copies = new Map<string, Float32Array>();
  private readonly written = new Set<string>();
  private hasNewIndices = false;
  private count: number;
  private changedAt = -Infinity;
  private isUnsettled = false;

  constructor(private readonly geometry: Geometry) {
    this.count = geometry.getTotalVertices();
    // Babylon offers one callback, which is passed on.
    const previous = geometry.onGeometryUpdated as Geometry["onGeometryUpdated"] | undefined;
    geometry.onGeometryUpdated = (_, kind) => {
      if (!kind) this.hasNewIndices = true;
      else if (watchedKinds.test(kind)) this.written.add(kind);
      previous?.(geometry, kind);
    };
  }

  update(): void {
    const { geometry } = this;
    const frame = geometry.getScene().getFrameId();
    if (this.hasNewIndices || this.written.size) this.noteWrites(frame);
    if (!this.isUnsettled || this.changedAt === frame) return;
    this.isUnsettled = false;
    this.shape++;
  }

  private noteWrites(frame: number): void {
    const { geometry } = this;
    const isRebuilt = this.hasNewIndices || this.count !== geometry.getTotalVertices();
    let isChanged = isRebuilt;
    for (const kind of this.written) isChanged = this.copy(kind, geometry.getVerticesData(kind) ?? []) || isChanged;
    this.written.clear();
    this.hasNewIndices = false;
    this.count = geometry.getTotalVertices();
    if (!isChanged) return;
    const isPosed = geometry.meshes.some(isSkinnedOnCpu);
    const isMoving = this.changedAt >= frame - 1;
    this.vertices++;
    if (isRebuilt || !(isPosed || isMoving)) this.shape++;
    this.isUnsettled = isMoving && !isRebuilt && !isPosed;
    this.changedAt = frame;
  }

  /** Applications often write the same values again. @returns whether these are new */
  private copy(kind: string, values: FloatArray): boolean {
    let copy = this.copies.get(kind);
    let isNew = copy?.length !== values.length;
    if (!copy || isNew) this.copies.set(kind, (copy = new Float32Array(values.length)));
    for (let at = 0; at < copy.length && !isNew; at++) isNew = !Object.is(copy[at], Math.fround(values[at]));
    if (isNew) copy.set(values);
    return isNew;
  }
}

const watches = /* @__PURE__ */ new WeakMap<Geometry, Watch>();

export function versionsOf(geometry: Geometry): GeometryVersions {
  let watch = watches.get(geometry);
  if (!watch) watches.set(geometry, (watch = new Watch(geometry)));
  watch.update();
  return watch;
}
