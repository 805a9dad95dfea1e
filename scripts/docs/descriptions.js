import { readFileSync } from "node:fs";
import ts from "typescript";

const constantsOf = (path) =>
  ts
    .createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true)
    .statements.flatMap((statement) => statement.declarationList?.declarations ?? []);

/** The names of a file's parameter tables. */
export const tablesOf = (path) =>
  readFileSync(path, "utf8").match(/(?<=^export const )\w+(Parameters|Options|Settings)(?= = \{)/gm) ?? [];

/** The TSDoc of every documented property in a file's constant `name`, and in the constants that it spreads. */
export function descriptions(path, name) {
  const properties = constantsOf(path).find((declaration) => declaration.name.getText() === name)?.initializer
    .properties;
  return (properties ?? []).flatMap((property) =>
    ts.isSpreadAssignment(property)
      ? descriptions(path, property.expression.getText())
      : [[property.name.getText(), property.jsDoc?.[0].comment]],
  );
}
