// Grows the hair of a model that has guide curves, as the Groom tab asks.
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { cardOptions } from "../plugins/groom/cards/createHairCards.js";
import { growthOptions } from "../plugins/groom/curves/parameters.js";
import { strandOptions } from "../plugins/groom/strands/createHairStrands.js";
import { CreateHairCards, CreateHairStrands, type HairCardsOptions } from "../plugins/index.js";
import { choice, flag, type ParameterTable } from "../src/parameters/parameter.js";
import { ParameterSet } from "../src/parameters/parameterSet.js";
import { literal } from "./code/literals.js";
import type { Options } from "./document/setup.js";

export const formParameters = {
  /** Every strand as a ribbon, or layers of textured cards. */
  form: choice("strands", "cards"),
  /** The curves were made with z upward, so the hair is turned upright. */
  zUp: flag(false),
};

/** The tables that apply to a groom, by name. */
export const tablesOf = ({ form }: Options): Record<string, ParameterTable> => ({
  formParameters,
  growthOptions,
  ...(form === "cards" ? { cardOptions } : { strandOptions }),
});

/** `count` wins over `density`, so switching one on switches the other off. */
export const groomChanges = (name: string, value: unknown): Options => ({
  ...(value && name === "count" ? { density: undefined } : {}),
  ...(value && name === "density" ? { count: undefined } : {}),
  [name]: value,
});

const everyOption = { ...formParameters, ...growthOptions, ...strandOptions, ...cardOptions };

/** @returns the hair, and code for a function `growHair` that makes the same */
export function growHair(guides: HairCardsOptions, groom: Options, scene: Scene): { mesh: Mesh; code: string } {
  const { form, zUp } = new ParameterSet("Groom", everyOption, groom).values;
  const [name, create, own] =
    form === "cards"
      ? (["CreateHairCards", CreateHairCards, cardOptions] as const)
      : (["CreateHairStrands", CreateHairStrands, strandOptions] as const);
  const options = Object.entries(groom).filter(([key]) => key in growthOptions || key in own);
  const mesh = create("hair", { ...guides, ...Object.fromEntries(options) }, scene);
  if (zUp) mesh.rotation.x = -Math.PI / 2;

  const type = `${name.replace("Create", "")}Options`;
  const given = ["...guides", ...options.map(([key, value]) => `${key}: ${literal(value)}`)].join(", ");
  const code = [
    `import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";`,
    `import type { Scene } from "@babylonjs/core/scene.js";`,
    `import { ${name}, type ${type} } from "babylon-character-materials";`,
    "/** Call this with your curves, such as { strands: ParseHairFile(bytes) }. */",
    `export function growHair(guides: ${type}, scene: Scene): Mesh {`,
    `  const hair = ${name}("hair", { ${given} }, scene);`,
    ...(zUp ? ["  hair.rotation.x = -Math.PI / 2;"] : []),
    "  return hair;",
    "}",
  ];
  return { mesh, code: code.join("\n") };
}
