import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../../src/errors.js";
import { Redraw } from "../../../src/passes/redraw.js";
import type { Character } from "../character.js";
import { effectsName } from "../parameters.js";
import { recordsDraws } from "../recordedDraws.js";
import { places } from "../rows.js";
import type { ShadedMeshes } from "../shadedMeshes.js";
import { MarkPainter } from "./markPainter.js";
import { ScreenArea } from "./screenArea.js";

const recordingProblem =
  "selectionColor and occludedColor cannot be drawn while WebGPU replays recorded draws. " +
  "Keep engine.compatibilityMode on and snapshotRendering off.";

const isSame = (a: Color3 | null, b: Color3 | null) => a === b || (!!a && !!b && a.equals(b));

function looksAlike(first: Character, second: Character): boolean {
  const a = first.parameters.values;
  const b = second.parameters.values;
  return (
    isSame(a.selectionColor, b.selectionColor) &&
    isSame(a.occludedColor, b.occludedColor) &&
    a.selectionWidth === b.selectionWidth &&
    a.occludedOpacity === b.occludedOpacity &&
    first.presence === second.presence
  );
}

/** Selection lines and hidden silhouettes. Characters of one style share a mask, so a selected army costs one. */
export class Marks {
  private readonly characters: Character[] = [];
  private count = 0;
  /** The first character of each style. The first is mark 1. */
  private readonly styles: Character[] = [];
  private styleCount = 0;
  private painter?: MarkPainter;
  private readonly redraw: Redraw;
  private readonly area = new ScreenArea();
  private frameId = -1;

  /** @param drawn the submeshes with effects in the rendering group being drawn */
  constructor(
    private readonly scene: Scene,
    private readonly meshes: ShadedMeshes,
    private readonly drawn: { readonly subMeshes: readonly SubMesh[]; readonly count: number },
  ) {
    this.redraw = new Redraw(scene);
  }

  get isReady(): boolean {
    return this.painter?.isReady ?? true;
  }

  prepare(): void {
    this.painter ??= new MarkPainter(this.scene);
  }

  clear(): void {
    this.count = this.styleCount = 0;
  }

  /** The mark for a character's row. */
  assign(character: Character): number {
    if (!character.isMarked) return 0;
    this.prepare();
    this.characters[this.count++] = character;
    for (let index = 0; index < this.styleCount; index++)
      if (looksAlike(this.styles[index], character)) return index + 1;
    this.styles[this.styleCount++] = character;
    return this.styleCount;
  }

  /** Call once a rendering group is drawn. */
  draw(): void {
    const { scene } = this;
    if (this.frameId !== scene.getFrameId()) this.painter?.freeUnused();
    this.frameId = scene.getFrameId();
    if (!this.styleCount || !this.drawn.count) return;
    if (recordsDraws(scene.getEngine())) return reportError(this, effectsName, recordingProblem);
    for (let mark = 1; mark <= this.styleCount; mark++) this.drawMark(mark);
  }

  dispose(): void {
    this.painter?.dispose();
  }

  private drawMark(mark: number): void {
    const { redraw, drawn, meshes, area } = this;
    redraw.begin();
    for (let index = 0; index < drawn.count; index++) {
      const subMesh = drawn.subMeshes[index];
      if (meshes.rows.holds(subMesh, places.mark, mark) && meshes.canSingleOut(subMesh)) redraw.add(subMesh);
    }
    if (redraw.isEmpty || !this.painter!.begin()) return;
    area.clear();
    for (let index = 0; index < this.count; index++) {
      const character = this.characters[index];
      if (character.mark === mark) area.add(character, this.scene.getTransformMatrix());
    }
    meshes.internals.values.draw.set(-1, mark, 1, 0);
    try {
      redraw.drawOpaque(1);
      redraw.drawTranslucent(true);
    } finally {
      meshes.internals.values.draw.y = 0;
      redraw.end();
      this.painter!.end(this.styles[mark - 1], area);
    }
  }
}
