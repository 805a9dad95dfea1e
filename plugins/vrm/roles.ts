// The 55 bones of a VRM 1.0 humanoid.
type Digit = `${"Index" | "Middle" | "Ring" | "Little"}${"Proximal" | "Intermediate" | "Distal"}`;
type Limb = "Shoulder" | "UpperArm" | "LowerArm" | "Hand" | "UpperLeg" | "LowerLeg" | "Foot" | "Toes";

export type VrmBoneName =
  | ("hips" | "spine" | "chest" | "upperChest" | "neck" | "head" | "jaw")
  | `${"left" | "right"}${Limb | "Eye" | Digit | `Thumb${"Metacarpal" | "Proximal" | "Distal"}`}`;

export const sides = ["left", "right"] as const;

/** Each role with the one that it hangs from, parents first. */
export const parentRoles = /* @__PURE__ */ (() => {
  const parents = new Map<string, string | null>([["hips", null]]);
  const addRow = (top: string, ...roles: string[]) =>
    roles.forEach((role, index) => parents.set(role, roles[index - 1] ?? top));
  addRow("hips", "spine", "chest", "upperChest", "neck", "head", "jaw");
  for (const side of sides) {
    const sided = (...parts: string[]) => parts.map((part) => side + part);
    addRow("head", ...sided("Eye"));
    addRow("hips", ...sided("UpperLeg", "LowerLeg", "Foot", "Toes"));
    addRow("upperChest", ...sided("Shoulder", "UpperArm", "LowerArm", "Hand"));
    addRow(`${side}Hand`, ...sided("ThumbMetacarpal", "ThumbProximal", "ThumbDistal"));
    for (const finger of ["Index", "Middle", "Ring", "Little"]) {
      addRow(`${side}Hand`, ...sided(`${finger}Proximal`, `${finger}Intermediate`, `${finger}Distal`));
    }
  }
  return parents as ReadonlyMap<VrmBoneName, VrmBoneName | null>;
})();

export const isRole = (name: unknown): name is VrmBoneName => parentRoles.has(name as VrmBoneName);

/** Fifteen of them. */
export const isRequired = (role: VrmBoneName): boolean => /^(hips|spine|head)$|(Arm|Hand|Leg|Foot)$/.test(role);

/** Gaze turns the eyes, so no clip does. */
export const isEye = (role: VrmBoneName): boolean => role.endsWith("Eye");

/** The name in VRM 1.0 of a bone of 0.x, whose thumbs start one name later. */
export const roleOfVrm0 = (name: string): string =>
  name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
