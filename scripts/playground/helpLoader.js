// A webpack loader that gives the TSDoc of every parameter, by table, for the controls' tooltips.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { descriptions, tablesOf } from "../docs/descriptions.js";

export default function helpLoader() {
  const paths = ["plugins", "playground"].flatMap((folder) =>
    readdirSync(join(this.rootContext, folder), { recursive: true })
      .filter((name) => /(?<!\.glsl)\.ts$/.test(name))
      .map((name) => join(this.rootContext, folder, name))
      .filter((path) => tablesOf(path).length),
  );
  for (const path of paths) this.addDependency(path);
  const tables = paths.flatMap((path) =>
    tablesOf(path).map((name) => [name, Object.fromEntries(descriptions(path, name))]),
  );
  return JSON.stringify(Object.fromEntries(tables));
}
