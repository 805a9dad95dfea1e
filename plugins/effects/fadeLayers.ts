import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { boundTarget, canBlend } from "../../src/babylon/renderTarget.js";
import { SortedDraw } from "../../src/babylon/translucentOrder.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { Redraw } from "../../src/passes/redraw.js";
import { blendOver } from "../../src/passes/subMeshPass.js";
import type { Character } from "./character.js";
import { recordsDraws } from "./recordedDraws.js";
import { places } from "./rows.js";
import { hasEffectsCode, type ShadedMeshes } from "./shadedMeshes.js";

/** A layer runs the vertices of a whole batch. Instances that fade beyond this many share the last one's. */
const maxBatchLayers = 8;

const isInBatch = ({ meshes }: Character) =>
  meshes.some((mesh) => mesh.hasThinInstances || sourceOf(mesh).hasInstances);

/**
 * Fades characters as solid bodies. A fading character is left out of the opaque meshes and drawn among the translucent
 * ones, twice: first invisibly, which leaves the depth of its nearest surface, and then blended over that depth.
 */
export class FadeLayers {
  /** The character that stands for each layer. The first is layer 1. */
  private readonly layers: Character[] = [];
  private count = 0;
  private batchCount = 0;
  private lastBatchLayer = 0;
  private readonly sorted: SortedDraw;
  private readonly redraw: Redraw;
  /** What Babylon sorts in each layer's place. */
  private readonly anchors = new WeakMap<Character, SubMesh>();
  private readonly owners = new WeakMap<SubMesh, Character>();
  /** What the layer being drawn goes to, and otherwise undefined. */
  private target?: RenderTargetWrapper | null;

  /** @param drawn the submeshes with effects in the rendering group being drawn */
  constructor(
    private readonly scene: Scene,
    private readonly meshes: ShadedMeshes,
    private readonly drawn: { readonly subMeshes: readonly SubMesh[]; readonly count: number },
  ) {
    this.sorted = new SortedDraw(scene, (anchor) => this.draw(this.owners.get(anchor)!));
    this.redraw = new Redraw(scene);
  }

  /** Where this is false, fades are dithered. Depth peeling and WebGPU's recorded draws keep a blending of their own. */
  get canDraw(): boolean {
    const engine = this.scene.getEngine();
    return !recordsDraws(engine) && !this.scene.useOrderIndependentTransparency && canBlend(engine);
  }

  clear(): void {
    this.count = this.batchCount = 0;
  }

  /** The layer for a character's row. */
  assign(character: Character): number {
    if (!character.presence) return -1;
    if (!character.parameters.values.fade) return 0;
    const isBatched = isInBatch(character);
    if (isBatched && this.batchCount++ >= maxBatchLayers) return this.lastBatchLayer;
    this.layers[this.count++] = character;
    if (isBatched) this.lastBatchLayer = this.count;
    return this.count;
  }

  /** Call once the opaque meshes of a rendering group are drawn. */
  schedule(): void {
    if (!this.canDraw || !this.drawn.count) return;
    for (let index = 0; index < this.count; index++) {
      const character = this.layers[index];
      this.sorted.schedule(this.anchors.get(character) ?? this.createAnchor(character));
    }
  }

  /** Has an opaque draw of a layer blend, whichever pass it belongs to. Lines on their way to a buffer must not. */
  blend(): void {
    const engine = this.scene.getEngine();
    if (this.target === boundTarget(engine) && !engine.alphaState.alphaBlend) engine.setAlphaMode(blendOver, true);
  }

  dispose(): void {
    this.sorted.dispose();
  }

  private createAnchor(character: Character): SubMesh {
    const anchor = Object.create(character.meshes[0]?.subMeshes[0] ?? this.drawn.subMeshes[0]) as SubMesh;
    anchor.getBoundingInfo = () => character.bounds;
    this.anchors.set(character, anchor);
    this.owners.set(anchor, character);
    return anchor;
  }

  private draw({ layer, parameters }: Character): void {
    const { redraw, drawn, meshes } = this;
    const engine = this.scene.getEngine();
    const { draw } = meshes.internals.values;
    redraw.begin();
    for (let index = 0; index < drawn.count; index++) {
      const subMesh = drawn.subMeshes[index];
      if (meshes.rows.holds(subMesh, places.layer, layer) && hasEffectsCode(subMesh)) redraw.add(subMesh);
    }
    this.target = boundTarget(engine);
    try {
      draw.set(layer, 0, 0, 0);
      redraw.drawOpaque(0);
      draw.z = 1;
      redraw.drawOpaque(1 - parameters.values.fade);
      redraw.drawTranslucent(false);
    } finally {
      this.target = undefined;
      draw.set(0, 0, 1, 0);
      redraw.end();
    }
  }
}
