/** The presets that another expression can override, by the property that does so. */
export const overridable = {
  overrideMouth: ["aa", "ih", "ou", "ee", "oh"],
  overrideBlink: ["blink", "blinkLeft", "blinkRight"],
  overrideLookAt: ["lookUp", "lookDown", "lookLeft", "lookRight"],
} as const;

const moods = ["happy", "angry", "sad", "relaxed", "surprised", "neutral"] as const;

export const groups = ["overrideMouth", "overrideBlink", "overrideLookAt"] as const;

export const presets: readonly string[] = /* @__PURE__ */ [moods, .../* @__PURE__ */ Object.values(overridable)].flat();

/** A preset of VRM 1.0, or the name of one of the avatar's own expressions. */
export type VrmExpressionName =
  (typeof moods)[number] | (typeof overridable)[keyof typeof overridable][number] | (string & {});

/** The place in `groups` of the group that a preset belongs to, or -1. */
export const groupOf = (name: string): number =>
  groups.findIndex((group) => (overridable[group] as readonly string[]).includes(name));
