// Writes docs/api.md from the package's exports and their TSDoc. With --check it only reports a stale page.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import ts from "typescript";
import { createProgram, entries } from "./checkTypes.js";

const path = "docs/api.md";
const program = createProgram();
const checker = program.getTypeChecker();
const pages = readdirSync("docs").filter((name) => name.endsWith(".md") && name !== "api.md");
const typeFlags = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

const oneLine = (parts) => ts.displayPartsToString(parts).replace(/\s+/g, " ");
const summaryOf = (symbol) => oneLine(symbol.getDocumentationComment(checker));
const cell = (text) => text.replaceAll("|", "\\|");
const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const modifiers = (node) => ts.getCombinedModifierFlags(node);

/** What the base class calls, and what only a subclass needs. */
const plumbing = ["prepare", "beforeBind", "internals", "definition"];

const isPublic = (node) =>
  !plumbing.includes(node.name?.getText()) &&
  !(modifiers(node) & (ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Override)) &&
  !ts.getJSDocTags(node).some((tag) => tag.tagName.text === "internal");

const isOurs = (node) => !node.getSourceFile().fileName.includes("/node_modules/");
const tableOf = (node) => ts.isPropertyAssignment(node) && node.parent.parent.name?.getText();

/** A type as its author wrote it, which is shorter than the checker's expansion. */
const typeOf = (node, type = checker.getTypeAtLocation(node)) =>
  node.type?.getText().replace(/\s+/g, " ") ?? checker.typeToString(type, undefined, typeFlags);

function signatureOf(name, node) {
  const list = node.parameters.map(
    (each) => `${each.name.getText()}${each.questionToken || each.initializer ? "?" : ""}: ${typeOf(each)}`,
  );
  const result = ts.isConstructorDeclaration(node)
    ? ""
    : `: ${typeOf(node, checker.getSignatureFromDeclaration(node).getReturnType())}`;
  return `${name}(${list.join(", ")})${result}`;
}

/** The @param and @returns tags, as sentences. */
const tagsOf = (node) =>
  ts.getJSDocTags(node).flatMap(({ tagName, name, comment }) => {
    const subject = tagName.text === "returns" ? "Returns" : name && `\`${name.getText()}\`:`;
    return subject ? `${subject} ${ts.getTextOfJSDocComment(comment).replace(/\s+/g, " ").replace(/\.?$/, ".")}` : [];
  });

function describeMember(owner, node) {
  const isConstructor = ts.isConstructorDeclaration(node);
  const name = isConstructor
    ? `new ${owner}`
    : `${modifiers(node) & ts.ModifierFlags.Static ? `${owner}.` : ""}${node.name.getText()}`;
  const isCall = isConstructor || ts.isMethodDeclaration(node) || ts.isMethodSignature(node);
  const shape = isCall ? signatureOf(name, node) : `${name}${node.questionToken ? "?" : ""}: ${typeOf(node)}`;
  const summary = isConstructor ? "" : summaryOf(checker.getSymbolAtLocation(node.name));
  return `| \`${cell(shape)}\` | ${cell([summary, ...tagsOf(node)].join(" "))} |`;
}

const readPage = (page) => readFileSync(`docs/${page}`, "utf8");
const pagesWith = (table) => pages.filter((page) => readPage(page).includes(` ${table} -->`));

const propertiesOf = (symbol) =>
  symbol.flags & ts.SymbolFlags.Type
    ? checker
        .getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol))
        .filter(({ declarations }) => !declarations?.length || isOurs(declarations[0]))
    : [];

/** Parameters have their generated tables on the features' pages, so they are linked to, not repeated. */
const pagesOf = (symbol) => [
  ...new Set(
    propertiesOf(symbol).flatMap(({ declarations }) =>
      declarations?.length ? pagesWith(tableOf(declarations[0])) : [],
    ),
  ),
];

function linkParameters(symbol) {
  const links = pagesOf(symbol).map((page) => `[${page}](${page})`);
  return links.length ? `Parameters: ${links.join(", ")}.` : "";
}

/** A class's own members, or all of an options type's that no page has a table for. */
function describeMembers(name, symbol) {
  const node = symbol.valueDeclaration ?? symbol.declarations[0];
  if (ts.isClassDeclaration(node)) {
    return node.members
      .flatMap((each) => [
        each,
        ...(each.parameters?.filter((one) => ts.isParameterPropertyDeclaration(one, each)) ?? []),
      ])
      .filter((each) => isPublic(each) && !ts.isSetAccessor(each))
      .map((each) => describeMember(name, each));
  }
  const linked = pagesOf(symbol).map(readPage).join();
  return propertiesOf(symbol).flatMap((property) => {
    const each = property.declarations?.[0];
    if (linked.includes(`\n| \`${property.name}\` `) || (linked && property.name === "isEnabled")) return [];
    if (each && !tableOf(each)) return isPublic(each) ? describeMember(name, each) : [];
    const type = checker.typeToString(checker.getTypeOfSymbol(property)).replace(" | undefined", "");
    return `| \`${property.name}?: ${cell(type)}\` | ${cell(summaryOf(property))} |`;
  });
}

/** Spells out the unions that a declaration names but the package does not export. */
function describeUnions(node) {
  const found = new Map();
  const visit = (each) => {
    const named = ts.isTypeReferenceNode(each) && checker.getSymbolAtLocation(each.typeName);
    const alias = named && resolve(named).declarations?.find(ts.isTypeAliasDeclaration);
    if (alias && isOurs(alias) && ts.isUnionTypeNode(alias.type) && !exportedNames.has(named.name))
      found.set(named.name, `\`${named.name}\` is \`${typeOf(alias).replace(/^\| /, "")}\`.`);
    if (!ts.isBlock(each) && isPublic(each)) each.forEachChild(visit);
  };
  visit(node);
  return [...found.values()];
}

function describe(name, symbol) {
  const nodes = symbol.declarations;
  const node = symbol.valueDeclaration ?? nodes[0];
  const call = ts.isFunctionDeclaration(node)
    ? node
    : node.initializer && ts.isArrowFunction(node.initializer) && node.initializer;
  const parent = node.heritageClauses?.[0].types[0].expression.getText();
  const members = describeMembers(name, symbol);
  let shape = ts.isClassDeclaration(node) ? `class ${name}${parent ? ` extends ${parent}` : ""}` : `interface ${name}`;
  if (call) shape = `function ${signatureOf(name, call)}`;
  else if (ts.isVariableDeclaration(node)) shape = `const ${name}: ${typeOf(node)}`;
  else if (ts.isTypeAliasDeclaration(node) && !propertiesOf(symbol).length)
    shape = `type ${name} = ${checker.typeToString(checker.getDeclaredTypeOfSymbol(symbol), undefined, typeFlags | ts.TypeFormatFlags.InTypeAlias)}`;
  const table = members.length && ["| Member | Meaning |", "|-|-|", ...members].join("\n");
  const text = [summaryOf(symbol), ...tagsOf(call || node), ...describeUnions(node), linkParameters(symbol)]
    .filter(Boolean)
    .join(" ");
  return [`### ${name}`, `\`${shape}\``, text, table].filter(Boolean).join("\n\n");
}

const groups = new Map();
const exportedNames = new Set();
for (const [entry, file] of Object.entries(entries)) {
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))) {
    const symbol = resolve(exported);
    exportedNames.add(exported.name);
    if (!isPublic(symbol.declarations[0])) continue;
    const folder = /\/plugins\/(\w+)\//.exec(symbol.declarations[0].getSourceFile().fileName)?.[1] ?? "common";
    const group = entry.includes("/") ? "loaders" : folder;
    groups.set(group, [
      ...(groups.get(group) ?? []),
      { name: exported.name, symbol, isValue: !!symbol.valueDeclaration },
    ]);
  }
}

const sorted = [...groups].sort(([a], [b]) => a.localeCompare(b, "en"));
for (const [, items] of sorted) items.sort((a, b) => b.isValue - a.isValue || a.name.localeCompare(b.name, "en"));
const linkTo = ({ name }) => `[${name}](#${name.toLowerCase()})`;
const page = [
  "# API reference",
  "<!-- Generated by `npm run tables` from the TSDoc of the exports. -->",
  "Import from `babylon-character-materials`, or for the group _loaders_ from `babylon-character-materials/loaders`.\nThe script build has all of them in the global `CharacterMaterials`.",
  sorted.map(([group, items]) => `- **${group}**: ${items.map(linkTo).join(", ")}`).join("\n"),
  ...sorted.flatMap(([group, items]) => [`## ${group}`, ...items.map(({ name, symbol }) => describe(name, symbol))]),
];
const text = await format(page.join("\n\n"), { ...(await resolveConfig(path)), parser: "markdown" });
if (!process.argv.includes("--check")) writeFileSync(path, text);
else if (!existsSync(path) || readFileSync(path, "utf8").replaceAll("\r", "") !== text) {
  console.error(`${path} is stale. Run "npm run tables".`);
  process.exitCode = 1;
}
