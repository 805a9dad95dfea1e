// Which surfaces a part of a look applies to.
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { findFeature } from "../../src/features/registry.js";
import { roleNames, type Role, type SurfaceRole } from "../parts/index.js";
import { MaterialPlugins } from "./materialPlugins.js";
import { matchesPattern } from "../../src/namePattern.js";
import { owner } from "./owner.js";
import type { Look, LookPart, Names } from "./types.js";

export type Target = Pick<SurfaceRole, "mesh" | "material" | "role">;

const listKeys = ["materials", "meshes", "roles"] as const;
const flagKeys = ["exactNames", "onlyIfTransparent"] as const;
const pluginKeys = ["onlyWith", "onlyWithout"] as const;
export const selectorKeys: string[] = [...listKeys, ...flagKeys, ...pluginKeys];

const listOf = (names: Names | undefined): readonly string[] => (names === undefined ? [] : [names].flat());
const isNames = (names: unknown) => [names].flat().every((name) => typeof name === "string");

/** A part's conditions, in a form that can be compared. */
export const selectorOf = (part: LookPart): unknown[] => [
  ...listKeys.map((key) => part[key] !== undefined && listOf(part[key])),
  ...[...flagKeys, ...pluginKeys].map((key) => part[key] ?? false),
];

function checkRoleNames(names: readonly string[], known: readonly string[], where: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new CharacterMaterialError(owner, `${where} has the unknown role "${unknown}". Use: ${known.join(", ")}.`);
}

export function checkSelector(part: LookPart, where: string): void {
  const fail = (problem: string) => new CharacterMaterialError(owner, `${where} needs ${problem}.`);
  const given = listKeys.filter((key) => part[key] !== undefined);
  if (!given.length) throw fail(`"materials", "meshes" or "roles": a name, or a list of names`);
  for (const key of given) if (!isNames(part[key])) throw fail(`"${key}": a name, or a list of names`);
  for (const key of flagKeys) if (typeof (part[key] ?? false) !== "boolean") throw fail(`true or false for "${key}"`);
  for (const key of pluginKeys) {
    if (part[key] === undefined || findFeature(part[key])?.type) continue;
    throw fail(`the key of a plugin for "${key}", not ${describeValue(part[key])}`);
  }
  checkRoleNames(listOf(part.roles), roleNames, where);
}

export function checkRoles({ roles = {} }: Look): void {
  if (typeof roles !== "object" || !roles || Array.isArray(roles) || !Object.values(roles).every(isNames)) {
    throw new CharacterMaterialError(owner, `roles must give names for each role, as in { "face": "Object.3" }.`);
  }
  checkRoleNames(Object.keys(roles), [...roleNames, "none"], "roles");
}

const fits = (pattern: string, name = "", isExact = false) =>
  isExact ? pattern === name : matchesPattern(pattern, name);

export function selects(part: LookPart, { mesh, material, role }: Target): boolean {
  const has = (key: string) => MaterialPlugins.hasOwn(material, findFeature(key)!.type!);
  const isNamed = (names: Names | undefined, name?: string) =>
    names === undefined || listOf(names).some((pattern) => fits(pattern, name, part.exactNames));
  if (part.roles !== undefined && !(role && listOf(part.roles).includes(role))) return false;
  if (part.onlyIfTransparent && !material?.needAlphaBlending() && !material?.needAlphaTesting()) return false;
  if ((part.onlyWith && !has(part.onlyWith)) || (part.onlyWithout && has(part.onlyWithout))) return false;
  return isNamed(part.materials, material?.name) && isNamed(part.meshes, mesh.name);
}

/** The role that a look sets for a surface: null for "none", and undefined if it sets none. */
export function roleIn({ roles = {} }: Look, { mesh, material }: Omit<Target, "role">): Role | null | undefined {
  const isNamed = (pattern: string) => fits(pattern, mesh.name) || (!!material && fits(pattern, material.name));
  const role = Object.entries(roles)
    .filter(([, names]) => listOf(names).some(isNamed))
    .at(-1)?.[0];
  return role === "none" ? null : (role as Role | undefined);
}

/** A sentence for each name that matches nothing. A pattern with `*` is a guess, and counts only if its whole list fails. */
export function describeUnmatched(look: Look, targets: readonly Target[]): string[] {
  const materials = [...new Set(targets.map(({ material }) => material?.name ?? ""))];
  const meshes = [...new Set(targets.map(({ mesh }) => mesh.name))];
  const describe = (names: Names | undefined, kind: string, known: string[], isExact?: boolean) => {
    const missed = listOf(names).filter((pattern) => !known.some((name) => fits(pattern, name, isExact)));
    return missed
      .filter((pattern) => isExact || !pattern.includes("*") || missed.length === listOf(names).length)
      .map((pattern) => `"${pattern}" matches no ${kind}. Use one of ${describeValue(known)}.`);
  };
  return [
    ...Object.values(look.roles ?? {}).flatMap((names) =>
      describe(names, "mesh or material", [...meshes, ...materials]),
    ),
    ...(look.parts ?? []).flatMap((part) => [
      ...describe(part.materials, "material", materials, part.exactNames),
      ...describe(part.meshes, "mesh", meshes, part.exactNames),
    ]),
  ];
}
