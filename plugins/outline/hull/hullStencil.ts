import { Constants } from "@babylonjs/core/Engines/constants.js";
import { MaterialStencilState } from "@babylonjs/core/Materials/materialStencilState.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Outline } from "../outline.js";

/** The upper four bits of the stencil buffer hold a mark from 1 to 15. The lower four stay the application's. */
const markBits = 0xf0;

/** Marks the pixels of a surface in the stencil buffer, and keeps its hull off them. */
export class HullStencil {
  private readonly outside = new MaterialStencilState();
  private readonly saved = { isMarking: false, enabled: false, mask: 0, reference: 0 };
  /** How many marks of each kind a frame has given out. */
  private readonly given = { frame: -1, groups: 0, surfaces: 0 };

  constructor(private readonly scene: Scene) {
    const { outside } = this;
    outside.enabled = true;
    outside.mask = 0;
    outside.funcMask = markBits;
    outside.func = outside.backFunc = Constants.NOTEQUAL;
  }

  /** Marks 1 to 7 go round the silhouette groups of a frame. Any other outline has 0. */
  groupMark({ silhouetteOnly, mark }: Outline): number {
    if (!silhouetteOnly) return 0;
    const given = this.givenNow();
    if (mark.frame !== given.frame) mark.value = 1 + (given.groups++ % 7);
    mark.frame = given.frame;
    return mark.value;
  }

  /** Marks 8 to 15 go round its translucent surfaces. */
  nextSurfaceMark(): number {
    return 8 + (this.givenNow().surfaces++ % 8);
  }

  /** The engine's default operation replaces the stencil value wherever a fragment is drawn. */
  beginMarking(mark: number): void {
    const { saved } = this;
    const state = this.scene.getEngine().stencilState;
    saved.isMarking = true;
    saved.enabled = state.enabled;
    saved.mask = state.mask;
    saved.reference = state.funcRef;
    state.mask = markBits | (state.enabled ? state.mask : 0);
    state.funcRef = (mark << 4) | (state.funcRef & ~markBits);
    state.enabled = true;
  }

  endMarking(): void {
    const { saved } = this;
    if (!saved.isMarking) return;
    const state = this.scene.getEngine().stencilState;
    saved.isMarking = false;
    state.enabled = saved.enabled;
    state.mask = saved.mask;
    state.funcRef = saved.reference;
  }

  /** The state that draws only where `mark` is absent, or none for a mark of 0. */
  avoiding(mark: number): MaterialStencilState | undefined {
    this.outside.funcRef = mark << 4;
    return mark ? this.outside : undefined;
  }

  private givenNow(): typeof this.given {
    const { given } = this;
    if (given.frame !== this.scene.getFrameId()) given.groups = given.surfaces = 0;
    given.frame = this.scene.getFrameId();
    return given;
  }
}
