import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { collectMeshes, sourceOf } from "../../src/mesh/collectMeshes.js";
import type { Values } from "../../src/parameters/parameter.js";
import { exposeParameters, type ParameterSet } from "../../src/parameters/parameterSet.js";
import { Character } from "./character.js";
import { EffectsRenderer } from "./effectsRenderer.js";
import { effectsName, effectsParameters } from "./parameters.js";

export interface CharacterEffects extends Values<typeof effectsParameters> {}

/** By root, then by thin instance. */
const all = /* @__PURE__ */ new WeakMap<Node, Map<number | undefined, CharacterEffects>>();

function checkTarget(root: Node, thinInstance: number | undefined): void {
  const meshes = collectMeshes(effectsName, root);
  if (thinInstance === undefined) return;
  const count = meshes.reduce((most, mesh) => Math.max(most, sourceOf(mesh).thinInstanceCount || 0), 0);
  if (Number.isInteger(thinInstance) && thinInstance >= 0 && thinInstance < count) return;
  throw new CharacterMaterialError(
    effectsName,
    `node "${root.name}" has ${count} thin instances, so ${describeValue(thinInstance)} is not the index of one. ` +
      "Add the thin instance first, or leave the index out.",
  );
}

/** Flashes, tints, fades, dissolves or marks one character, although others share its materials and geometry. */
export class CharacterEffects {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof effectsParameters>;
  /** Those that `scene.beginAnimation(effects, …)` plays. */
  animations: Animation[] = [];
  private readonly character: Character;
  private readonly leave: () => void;

  /**
   * The effects of all meshes under a node, also those that are added later. Asking again gives the same object.
   * @param thinInstance limits them to the thin instance with this index, in each of those meshes
   */
  static Get(root: Node, thinInstance?: number): CharacterEffects {
    const known = all.get(root)?.get(thinInstance);
    if (known) return known;
    checkTarget(root, thinInstance);
    const effects = new CharacterEffects(root, thinInstance);
    all.set(root, (all.get(root) ?? new Map<number | undefined, CharacterEffects>()).set(thinInstance, effects));
    return effects;
  }

  private constructor(
    /** The node that was passed to `Get`. */
    readonly root: Node,
    /** The index that was passed to `Get`, if any. */
    readonly thinInstance: number | undefined,
  ) {
    // Here, so that a bundle without effects can drop the class.
    if (!("flash" in this)) exposeParameters(CharacterEffects.prototype, effectsParameters);
    const renderer = EffectsRenderer.of(root.getScene());
    const character = (this.character = new Character(root, thinInstance, () => renderer.noteChange()));
    this.parameters = character.parameters;
    renderer.add(character);
    const disposal = root.onDisposeObservable.add(() => this.dispose());
    this.leave = () => {
      disposal.remove(true);
      renderer.remove(character);
    };
  }

  /** Starts compiling the shaders now, so that the first flash is not over before they are ready. */
  prepare(): void {
    this.character.prepare();
  }

  /** Ends all effects and gives the meshes their plain shaders back. Disposing the root does this too. */
  dispose(): void {
    const siblings = all.get(this.root)!;
    if (siblings.get(this.thinInstance) !== this) return;
    siblings.delete(this.thinInstance);
    this.leave();
  }
}
