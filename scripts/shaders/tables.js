// Reads the parameter tables of a TypeScript module, so that shaders see their uniforms and textures without
// declaring them a second time.
import { importTypeScript } from "../importTypeScript.js";

/** @returns `extern` declarations for each export named `<prefix>Parameters` or `<prefix>Internals`. */
export async function declareTables(path) {
  const { tables, externDeclarations } = await importTypeScript(
    `export * as tables from ${JSON.stringify(path)}; export * from "./src/parameters/shaderInterface.ts";`,
  );
  return Object.entries(tables)
    .flatMap(([name, table]) => {
      const prefix = /^(\w+?)(Parameters|Internals)$/.exec(name)?.[1];
      return prefix ? externDeclarations(prefix, table) : [];
    })
    .join("\n");
}
