import { choice, flag, type Parameter } from "../../../src/parameters/parameter.js";
import { ParameterSet } from "../../../src/parameters/parameterSet.js";
import type { Dota2ImportOptions } from "./importTextures.js";
import { owner } from "./source.js";

/** An object whose values all pass a test. */
const record = (expects: string, test: (value: unknown) => boolean): Parameter => ({
  kind: "choice",
  create: () => ({}),
  accepts: (value) => !!value && Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(test),
  expects,
});

export function checkOptions(options: Dota2ImportOptions): void {
  const table = {
    sets: record("like { materialName: setName }", (set) => set === null || typeof set === "string"),
    textures: record("like { fileName: { flipY, green } }", (settings) => !!settings),
    uvOrigin: choice("top", "bottom"),
    keepEdits: flag(false),
  };
  new ParameterSet(owner, table, options);
  for (const [name, settings] of Object.entries(options.textures ?? {})) {
    new ParameterSet(`${owner}: "${name}"`, { flipY: flag(false), green: choice("up", "down") }, settings);
  }
}
