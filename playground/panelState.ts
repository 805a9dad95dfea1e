// What the Shading tab shows of a part, and what its controls do to the setup.
import { listLookFeatures } from "../plugins/looks/features.js";
import type { Role } from "../plugins/parts/index.js";
import type { Feature } from "../src/features/feature.js";
import { cardsOf, derive, type Card } from "./document/derive.js";
import { editOf } from "./document/edits.js";
import { isSame, type Options, type Part, type Setup } from "./document/setup.js";
import type { Exhibit } from "./exhibit.js";
import { toJson } from "./optionValues.js";
import { convertWidth, type Measures } from "./tables.js";

/** A look asks for faces and eyes only where they are found. */
export const shownCards = ({ parts }: Exhibit, setup: Setup, part: Part): Card[] =>
  cardsOf(derive(setup, parts), parts, part).filter(
    ({ feature, options }) => part === null || !options.onlyIfFound || parts.liveOn(part, feature),
  );

const neededRoles: Partial<Record<string, Role[]>> = { face: ["face", "body"], eye: ["eyes"] };

/** The features that a part lacks, and can take. */
export function offeredFeatures(exhibit: Exhibit, setup: Setup, part: Part): Feature[] {
  const present = shownCards(exhibit, setup, part).map(({ feature }) => feature);
  const { parts } = exhibit;
  const { look } = derive(setup, parts);
  const roles = parts.names.map((name) => parts.roleOf(look, name));
  // On the whole model these would be looked for, and not found.
  const isPointless = ({ key }: Feature) => part === null && neededRoles[key]?.every((role) => !roles.includes(role));
  return listLookFeatures().filter((feature) => !present.includes(feature) && !isPointless(feature));
}

/** The options that a feature is added with. */
export function starterOf({ key }: Feature, part: Part): Options {
  if (key === "matcap") return { texture: "matcap-0275.webp", blendMode: "mix" };
  return key === "face" || key === "eye" ? { onlyIfFound: part === null } : {};
}

export function measuresOf({ parts, stage }: Exhibit, part: Part): Measures {
  return { size: stage.size, scale: Math.cbrt(Math.abs(parts.meshesOf(part)[0].getWorldMatrix().determinant())) || 1 };
}

/** A card's values as JSON: those that the look and the edits give, over those that the feature has by itself. */
export function valuesOf({ parts, stage }: Exhibit, part: Part, { feature, isOwn, options }: Card): Options {
  const own = isOwn
    ? parts.ownOf(part!, feature)[0].original
    : part !== null && parts.liveOn(part, feature)?.parameters.values;
  const read = (value: unknown) => {
    const times = (value as { timesModelSize?: number } | null)?.timesModelSize;
    return times === undefined ? toJson(value) : times * stage.size;
  };
  const kept = part !== null && parts.owns(part, feature) ? ((options.keep ?? []) as string[]) : [];
  const given = Object.fromEntries(Object.entries(options).filter(([name]) => !kept.includes(name)));
  return Object.fromEntries(Object.entries({ ...own, ...given }).map(([name, value]) => [name, read(value)]));
}

/** Why an outline cannot take a value on a part's meshes, which may lack normals or vertex colours. */
export function obstacleTo(
  { parts, loaded }: Exhibit,
  part: Part,
  { feature }: Card,
  name: string,
  value: unknown,
): string | undefined {
  if (feature.type || feature.key !== "outline") return undefined;
  const meshes = parts.meshesOf(part).filter((mesh) => feature.find(mesh));
  const values = meshes.length && feature.find(meshes[0])!.parameters.values;
  return values ? feature.describeObstacle(meshes, { ...values, [name]: value }, loaded.root, true) : undefined;
}

/** A gallery scene starts with edits, which are what a reset goes back to. */
const firstOptions = ({ firstSetup }: Exhibit, part: Part, { key }: Feature) =>
  editOf(firstSetup.edits, part, key)?.options ?? {};

export const isEdited = (exhibit: Exhibit, setup: Setup, part: Part, feature: Feature, name: string): boolean =>
  !isSame(editOf(setup.edits, part, feature.key)?.options[name], firstOptions(exhibit, part, feature)[name]);

/** What one control's new value, or its reset when that is undefined, does to a feature's options. */
export function changesOf(exhibit: Exhibit, part: Part, card: Card, name: string, value: unknown): Options {
  const first = firstOptions(exhibit, part, card.feature);
  if (card.feature.key !== "outline" || (name !== "width" && name !== "units"))
    return { [name]: value === undefined ? first[name] : value };
  // A width means nothing without its units, so the two are set and reset together.
  const values = valuesOf(exhibit, part, card);
  if (value === undefined) return { width: first.width, units: first.units };
  if (name === "width") return { width: value, units: values.units ?? "pixels" };
  return { width: convertWidth(values, value, exhibit.stage.camera, measuresOf(exhibit, part)), units: value };
}
