// How grown hair moves, for the page and as code.
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { motionSettings } from "../plugins/hairMotion/parameters.js";
import { HairMotion } from "../plugins/index.js";
import { readOptions } from "../plugins/looks/readOptions.js";
import { flag } from "../src/parameters/parameter.js";
import { library, type Writer } from "./code/writer.js";
import type { Options } from "./document/setup.js";

export const movingParameters = {
  /** The hair falls, swings and blows in the wind while the scene plays. */
  moves: flag(true),
};

export function moveHair(hair: Mesh, { moves = true, ...options }: Options): void {
  const values = readOptions("motion", motionSettings, options, 1, () => null);
  if (moves) (HairMotion.Get(hair) ?? new HairMotion(hair)).parameters.assign(values);
  else HairMotion.Get(hair)?.dispose();
}

/** A function `moveHair` that does the same, or nothing if the hair is still. */
export function motionCode(writer: Writer, { moves = true, ...options }: Options): string {
  if (!moves) return "";
  const given = Object.keys(options).length ? `, ${writer.options(motionSettings, options)}` : "";
  return [
    "/** Call this once the hair has its parent, to which its colliders are fitted. */",
    `export const moveHair = (hair: Mesh) => new ${writer.use("HairMotion", library)}(hair${given});`,
  ].join("\n");
}
