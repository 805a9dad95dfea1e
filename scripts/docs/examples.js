// Type-checks every ```ts block of the README and docs/. A block may use, without importing or declaring them, the
// exports of Babylon's core and of this package, and the names in `given`.
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { checkTypes, createProgram, entries } from "./checkTypes.js";

const given = {
  engine: "B.AbstractEngine",
  canvas: "HTMLCanvasElement",
  scene: "B.Scene",
  camera: "B.ArcRotateCamera",
  light: "B.DirectionalLight",
  shadowGenerator: "B.ShadowGenerator",
  material: "B.PBRMaterial",
  mesh: "B.Mesh",
  root: "B.TransformNode",
  skeleton: "B.Skeleton",
  texture: "B.Texture",
  outlines: 'import("babylon-character-materials").ToonOutlineRenderer',
  files: "File[]",
  input: "HTMLInputElement & { files: FileList }",
  ...Object.fromEntries(
    ["head", "hair", "eyes", "scalp", "body"].map((name) => [name, "B.Mesh & { material: B.PBRMaterial }"]),
  ),
  ...Object.fromEntries(["fox", "other", "third"].map((name) => [name, "B.TransformNode"])),
};

/** A name such as `hairMesh` or `masks1Texture` has the type of its last word. */
function typeOf(name) {
  const word = /^[a-z]\w*(Mesh|Texture|Material)$/.exec(name)?.[1].toLowerCase() ?? name;
  return Object.hasOwn(given, word) && given[word].replace(/\bB\./g, 'import("@babylonjs/core").');
}

function blocksOf(name) {
  const text = readFileSync(name, "utf8").replaceAll("\r", "");
  return [...text.matchAll(/^ *```(?:ts|typescript)\n([^]*?)^ *```/gm)].map(({ 1: code, index }) => ({
    name,
    code,
    line: text.slice(0, index).split("\n").length + 1,
  }));
}

/** The names that a block mentions, less those that it imports or declares at its top level. */
function freeNames(code) {
  const file = ts.createSourceFile("block.ts", code, ts.ScriptTarget.Latest, true);
  const [used, declared] = [new Set(), new Set()];
  const visit = (node, isTop) => {
    if (ts.isIdentifier(node)) {
      const { parent } = node;
      const declares = [
        ts.isVariableDeclaration,
        ts.isBindingElement,
        ts.isImportSpecifier,
        ts.isNamespaceImport,
        ts.isFunctionDeclaration,
        ts.isInterfaceDeclaration,
        ts.isClassDeclaration,
      ];
      (isTop && parent.name === node && declares.some((test) => test(parent)) ? declared : used).add(node.text);
    }
    node.forEachChild((child) =>
      visit(child, isTop && !ts.isBlock(node) && !ts.isIterationStatement(node) && !ts.isParameter(node)),
    );
  };
  visit(file, true);
  return [...used].filter((name) => !declared.has(name));
}

/** The value exports of each module that blocks may assume. */
function exportsOf(specifiers) {
  const code = specifiers.map((specifier) => `import "${specifier}";`).join("\n");
  const program = createProgram({ "exports.ts": code });
  const checker = program.getTypeChecker();
  return program.getSourceFile(program.getRootFileNames()[0]).statements.map(({ moduleSpecifier }) => ({
    from: moduleSpecifier.text,
    names: new Set(checker.getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier)).map(({ name }) => name)),
  }));
}

const modules = exportsOf([...Object.keys(entries), "@babylonjs/core"]);

/** Imports are hoisted and declarations need no order, so both go last, which keeps the line numbers. */
function withAssumptions(block) {
  const lines = freeNames(block.code).map((name) => {
    if (typeOf(name)) return `declare const ${name}: ${typeOf(name)};`;
    const from = /^[A-Z]/.test(name) && modules.find(({ names }) => names.has(name))?.from;
    return from ? `import { ${name} } from "${from}";` : "";
  });
  return { ...block, code: block.code + lines.join("\n") };
}

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md") && name !== "api.md")
    .map((name) => `docs/${name}`),
];
const faults = checkTypes(pages.flatMap(blocksOf).map(withAssumptions));
if (faults.length) {
  console.error(
    `${faults.join("\n")}\nBlocks may assume: ${Object.keys(given).join(", ")}, and names that end in Mesh, Texture or Material. Declare other names.`,
  );
  process.exitCode = 1;
}
