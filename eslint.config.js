import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** Every way to name a member that starts with an underscore. */
const privateMembers = [
  "MemberExpression > Identifier.property[name=/^_/]",
  "MemberExpression > Literal.property[value=/^_/]",
  ":matches(Property, TSPropertySignature, TSMethodSignature, MethodDefinition) > Identifier.key[name=/^_/]",
  "TSIndexedAccessType Literal[value=/^_/]",
  "ImportSpecifier > Identifier.imported[name=/^_/]",
];

export default defineConfig(
  { ignores: ["dist", "out", "**/*.glsl.ts"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["{src,plugins,playground}/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // A plugin's properties come from its parameter table, through an interface merged with the class.
      "@typescript-eslint/no-unsafe-declaration-merging": "off",
      "@typescript-eslint/no-empty-object-type": ["error", { allowInterfaces: "with-single-extends" }],
    },
  },
  {
    files: ["{src,plugins,playground}/**/*.ts"],
    ignores: ["src/babylon/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: privateMembers.join(),
          message: "Only src/babylon may name Babylon's private members. Use public API, or add a function there.",
        },
      ],
    },
  },
  { files: ["*.js", "scripts/**", "assets/**", "test/**"], languageOptions: { globals: globals.node } },
  {
    // Parts of these files run in the test page, which has Babylon as B and this package as CM.
    files: ["test/**", "scripts/docs/pictures/**"],
    languageOptions: { globals: { ...globals.browser, B: "readonly", CM: "readonly" } },
  },
  {
    // These run in Babylon's playground, beside the script build.
    files: ["playground/snippets/**"],
    languageOptions: { globals: { BABYLON: "readonly", engine: "readonly", CharacterMaterials: "readonly" } },
  },
);
