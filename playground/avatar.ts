// What the Avatar tab sets, for the page and as code.
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { VrmAvatar } from "../plugins/vrm/index.js";
import { flag, float, type ParameterTable } from "../src/parameters/parameter.js";
import { ParameterSet } from "../src/parameters/parameterSet.js";
import { literal, quote } from "./code/literals.js";
import type { Setup } from "./document/setup.js";

export const avatarParameters = {
  /** The avatar blinks by itself while it plays. */
  blinks: flag(true),
  /** Its eyes follow the camera. When off, a clip may turn them. */
  watchesCamera: flag(true),
};

/** A slider for each of an avatar's expressions, except those that its gaze writes. */
export function expressionTable({ expressions }: VrmAvatar): ParameterTable {
  const names = expressions.names.filter((name) => !/^look(Up|Down|Left|Right)$/.test(name));
  return Object.fromEntries(names.map((name) => [name, float(0, [0, 1])]));
}

function read(avatar: VrmAvatar, setup: Setup) {
  const table = expressionTable(avatar);
  const weights = Object.entries(setup.expressions).filter(([name]) => Object.hasOwn(table, name));
  const { blinks, watchesCamera } = new ParameterSet("Avatar", avatarParameters, setup.avatar).values;
  return { blinks, watchesCamera, weights: weights as [string, number][] };
}

export function directAvatar(avatar: VrmAvatar, setup: Setup): void {
  const { blinks, watchesCamera, weights } = read(avatar, setup);
  // A picture that is held should not catch the eyes half shut.
  avatar.expressions.autoBlink = blinks && setup.frame === null;
  avatar.lookAt.target = watchesCamera ? avatar.root.getScene().activeCamera : null;
  avatar.expressions.reset();
  for (const [name, weight] of weights) avatar.expressions.set(name, weight);
}

/** Statements that do the same to a variable `avatar`, and play one of `clips`. */
export function avatarCode(avatar: VrmAvatar, clips: readonly AnimationGroup[], setup: Setup): string[] {
  const { blinks, watchesCamera, weights } = read(avatar, setup);
  const chosen = clips.indexOf(avatar.root.getScene().animationGroups[setup.animation]);
  return [
    ...(blinks ? ["avatar.expressions.autoBlink = true;"] : []),
    ...(watchesCamera ? ["avatar.lookAt.target = scene.activeCamera;"] : []),
    ...weights.map(([name, weight]) => `avatar.expressions.set(${quote(name)}, ${literal(weight)});`),
    ...(chosen < 0 ? [] : [`clips[${chosen}].start(true);`]),
  ];
}
