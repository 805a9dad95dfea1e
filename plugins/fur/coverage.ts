// Which surfaces of a model get fur, and where it must stay short.
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { materialsOf } from "../../src/mesh/collectMeshes.js";
import { matchesPattern } from "../../src/namePattern.js";
import { findBalls, findRoles, roleNames, type Role, type SurfaceRole } from "../parts/index.js";
import { fitModel, type Fit } from "./fit.js";
import { furName } from "./parameters.js";

/** A mesh, a role, or the name of a mesh or material, in which `*` is any text. */
type Choice = AbstractMesh | Role | (string & {});

export interface FurCoverage {
  /** Only these get fur, even eyes or metal. */
  include?: Choice | readonly Choice[];
  /** These stay bare too. */
  exclude?: Choice | readonly Choice[];
}

const bareRoles: readonly (Role | null)[] = ["eyes", "brows", "mouth", "nose", "claws", "metal"];
/** The columns of the shader's matrix: two eyes and a nose, with one to spare. */
const mostClearings = 4;

function readChoices(key: keyof FurCoverage, coverage: FurCoverage, surfaces: SurfaceRole[]): Set<SurfaceRole> {
  const choose = (choice: Choice) => {
    const isName = typeof choice === "string";
    const chosen = surfaces.filter(({ mesh, material, role }) =>
      isName
        ? role === choice || matchesPattern(choice, mesh.name) || (!!material && matchesPattern(choice, material.name))
        : choice instanceof AbstractMesh && mesh === choice,
    );
    if (chosen.length || (roleNames as readonly unknown[]).includes(choice)) return chosen;
    const known = [...new Set(surfaces.flatMap(({ mesh, material }) => [mesh.name, material?.name ?? mesh.name]))];
    const problem = `${key} has ${describeValue(choice)}, which matches nothing. Use a mesh, a role or one of ${describeValue(known)}.`;
    throw new CharacterMaterialError(furName, problem);
  };
  return new Set([coverage[key] ?? []].flat().flatMap(choose));
}

/** Measures a model, and leaves out the meshes that stay bare. */
export function fitCoat(
  source: Node,
  meshes: readonly AbstractMesh[],
  coverage: FurCoverage = {},
): Map<AbstractMesh, Fit> {
  const surfaces = findRoles(meshes);
  const excluded = readChoices("exclude", coverage, surfaces);
  const usual = surfaces.filter(({ role }) => !bareRoles.includes(role));
  // Whoever asks for fur on nothing but a metal ball means it.
  const wanted = coverage.include ? readChoices("include", coverage, surfaces) : usual.length ? usual : surfaces;
  const furry = new Map<AbstractMesh, Set<unknown>>();
  for (const surface of wanted) {
    if (!excluded.has(surface)) furry.set(surface.mesh, (furry.get(surface.mesh) ?? new Set()).add(surface.material));
  }
  if (!furry.size)
    throw new CharacterMaterialError(
      furName,
      `no mesh of "${source.name}" is left to grow on. Change include or exclude.`,
    );

  const fits = fitModel(furName, source, meshes);
  const entries = meshes.flatMap((mesh, index) => {
    const materials = furry.get(mesh);
    if (!materials) return [];
    const bare = materialsOf(mesh).flatMap((material, slot) => (materials.has(material) ? [] : slot));
    const balls = findBalls(
      mesh,
      mostClearings,
      (other) => (other.role === "eyes" || other.role === "nose") && !furry.get(other.mesh)?.has(other.material),
    );
    const clearings = balls.flatMap(({ center, radius }) => [...center.asArray(), radius]);
    return [[mesh, { ...fits[index], bare, clearings }] as const];
  });
  return new Map(entries);
}
