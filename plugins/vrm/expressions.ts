import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { Blinker } from "./blinker.js";
import { avatarName, type Expression } from "./description.js";
import { groupOf, groups, presets, type VrmExpressionName } from "./expressionNames.js";
import { bindMaterials, type MaterialBinding } from "./materialBindings.js";
import type { Model } from "./model.js";

/** The weight that was asked of one expression. Animations target it. */
export class ExpressionInput {
  private value = 0;

  constructor(
    readonly name: string,
    private readonly state: { isStale: boolean },
  ) {}

  get weight(): number {
    return this.value;
  }

  set weight(weight: number) {
    const clamped = weight > 0 ? Math.min(weight, 1) : 0;
    this.state.isStale ||= clamped !== this.value;
    this.value = clamped;
  }
}

/** An expression with its binds found in the model. */
interface Entry {
  readonly input: ExpressionInput;
  readonly isBinary: boolean;
  readonly group: number;
  readonly overrides: Expression["overrides"];
  readonly blinks: boolean;
  /** Places in the list of targets, each with its weight. */
  readonly morphs: readonly { readonly slot: number; readonly weight: number }[];
}

/** An avatar's moods, mouth shapes, blinks and expressions of its own. Changes show after its next update. */
export class VrmExpressions {
  /** The expressions that the file has, with the presets under their names in VRM 1.0. */
  readonly names: readonly string[];
  /** Whether the avatar blinks by itself. */
  autoBlink = false;
  /** @internal Those of the file, and every preset. */
  readonly inputs = new Map<string, ExpressionInput>();
  private readonly state = { isStale: true };
  private readonly entries: readonly Entry[];
  private readonly targets: MorphTarget[] = [];
  private readonly materials: readonly MaterialBinding[];
  private readonly blinker: Blinker;
  private blink = 0;
  /** By expression, by target and by group. */
  private readonly weights: Float64Array;
  private readonly influences: Float64Array;
  private readonly overridden = new Float64Array(groups.length);

  /** @internal */
  constructor(model: Model) {
    const { expressions } = model.description;
    this.names = expressions.map(({ name }) => name);
    for (const name of [...presets, ...this.names]) this.inputs.set(name, new ExpressionInput(name, this.state));

    const slots = new Map<MorphTarget, number>();
    const slotOf = (target: MorphTarget) =>
      slots.get(target) ?? slots.set(target, this.targets.push(target) - 1).size - 1;
    const hasBlink = expressions.some(({ name, morphs, materials }) => name === "blink" && (morphs[0] ?? materials[0]));
    this.entries = expressions.map(({ name, isBinary, overrides, morphs }) => ({
      input: this.inputs.get(name)!,
      isBinary,
      group: groupOf(name),
      // An override of an expression's own group does not count.
      overrides: overrides.map((override, group) => (group === groupOf(name) ? "none" : override)),
      blinks: hasBlink ? name === "blink" : name === "blinkLeft" || name === "blinkRight",
      morphs: morphs.flatMap(({ node, index, weight }) =>
        model.primitivesOf(node).flatMap(({ morphTargetManager: manager }) => {
          return manager && index < manager.numTargets ? { slot: slotOf(manager.getTarget(index)), weight } : [];
        }),
      ),
    }));
    this.materials = bindMaterials(model);
    this.weights = new Float64Array(expressions.length);
    this.influences = new Float64Array(this.targets.length);
    this.blinker = new Blinker(model.root.getScene());
    this.update(0);
  }

  /** Sets a weight, which is clamped to 0 to 1. A preset that the file lacks changes nothing. */
  set(name: VrmExpressionName, weight: number): void {
    const input = this.inputOf(name);
    if (typeof weight !== "number" || Number.isNaN(weight)) {
      const problem = `the weight of "${name}" must be a number from 0 to 1, not ${describeValue(weight)}.`;
      throw new CharacterMaterialError(avatarName, problem);
    }
    input.weight = weight;
  }

  /** The weight that was set, by hand, by a clip or by gaze. */
  get(name: VrmExpressionName): number {
    return this.inputOf(name).weight;
  }

  /** The weight that the last update showed, after `isBinary`, overrides and blinking. */
  getShown(name: VrmExpressionName): number {
    return this.weights[this.names.indexOf(this.inputOf(name).name)] ?? 0;
  }

  /** Sets every weight to 0. */
  reset(): void {
    for (const input of this.inputs.values()) input.weight = 0;
  }

  /** @internal */
  update(seconds: number): void {
    const blink = this.autoBlink ? this.blinker.advance(seconds) : 0;
    if (!this.state.isStale && blink === this.blink) return;
    this.state.isStale = false;
    this.blink = blink;
    this.weigh();

    const { entries, weights, influences, targets, materials } = this;
    influences.fill(0);
    for (let index = 0; index < entries.length; index++) {
      if (!weights[index]) continue;
      const { morphs } = entries[index];
      for (let at = 0; at < morphs.length; at++) influences[morphs[at].slot] += weights[index] * morphs[at].weight;
    }
    for (let slot = 0; slot < targets.length; slot++) targets[slot].influence = influences[slot];
    for (let index = 0; index < materials.length; index++) materials[index].apply(weights);
  }

  private weigh(): void {
    const { entries, weights, overridden } = this;
    overridden.fill(0);
    for (let index = 0; index < entries.length; index++) {
      const { input, isBinary, overrides, blinks } = entries[index];
      const wanted = blinks ? Math.max(input.weight, this.blink) : input.weight;
      const weight = (weights[index] = isBinary ? +(wanted > 0.5) : wanted);
      if (!weight) continue;
      for (let group = 0; group < overrides.length; group++) {
        overridden[group] += overrides[group] === "block" ? 1 : overrides[group] === "blend" ? weight : 0;
      }
    }
    for (let index = 0; index < entries.length; index++) {
      const { group, isBinary } = entries[index];
      if (group >= 0 && overridden[group]) weights[index] *= isBinary ? 0 : Math.max(1 - overridden[group], 0);
    }
  }

  private inputOf(name: string): ExpressionInput {
    const input = this.inputs.get(name);
    if (input) return input;
    const known = [...new Set([...this.names, ...presets])].join(", ");
    throw new CharacterMaterialError(avatarName, `unknown expression ${describeValue(name)}. Use one of: ${known}.`);
  }
}
