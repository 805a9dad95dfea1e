import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const root = fileURLToPath(new URL("../..", import.meta.url));
const slashes = (path) => path.replaceAll("\\", "/");

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** The source file of each entry of the package, by the name that users import. */
export const entries = Object.fromEntries(
  Object.entries(manifest.exports)
    .filter(([, target]) => target.types)
    .map(([name, { types }]) => [
      manifest.name + name.slice(1),
      join(root, types.replace(/^\.\/dist\/es\/(.*)\.d\.ts$/, "$1.ts")),
    ]),
);

/**
 * A program of the package's source, which also goes by its npm name.
 * @param texts files that are not on disk, by their path from the project's root
 */
export function createProgram(texts = {}) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const paths = Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, [path]]));
  const options = {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
    paths,
    moduleDetection: ts.ModuleDetectionKind.Force,
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [slashes(join(root, path)), text]));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(slashes(path)) ?? ts.sys.readFile(path);
  host.fileExists = (path) => files.has(slashes(path)) || ts.sys.fileExists(path);
  host.directoryExists = undefined;
  return ts.createProgram([...files.keys(), ...Object.values(entries)], options, host);
}

/**
 * Type-checks modules strictly.
 * @param modules each with its `code`, a `name` and first `line` for messages, and a `path` if others import it
 * @returns a message for each fault
 */
export function checkTypes(modules) {
  const paths = modules.map(({ path }, index) => path ?? `example${index}.ts`);
  const program = createProgram(Object.fromEntries(modules.map(({ code }, index) => [paths[index], code])));
  return modules.flatMap(({ name, line = 1 }, index) => {
    const file = program.getSourceFile(join(root, paths[index]));
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) =>
        `${name}:${line + file.getLineAndCharacterOfPosition(start).line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
    );
  });
}
