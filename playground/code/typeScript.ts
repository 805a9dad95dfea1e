// Writes a setup as code.
import type { Look } from "../../plugins/index.js";
import { avatarCode } from "../avatar.js";
import { derive } from "../document/derive.js";
import type { Edit, Setup } from "../document/setup.js";
import type { Exhibit } from "../exhibit.js";
import { featureOf } from "../features.js";
import { lightingParameters } from "../lightingParameters.js";
import { motionCode } from "../motion.js";
import { toJson } from "../optionValues.js";
import { indent, literal, quote } from "./literals.js";
import { core, library, Writer } from "./writer.js";

/** How code finds a feature that is drawn for meshes. */
const meshFeatureCode: Record<string, string> = {
  outline: "ToonOutlineRenderer.Get(scene).getOutline(mesh)",
  fur: "Fur.Get(mesh)",
};

const partCode = `import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
const part = (name: string) =>
  scene.meshes
    .filter((mesh) => mesh === root || mesh.isDescendantOf(root))
    .flatMap((mesh) => ((mesh.material as MultiMaterial | null)?.subMaterials ?? [mesh.material]).map((material) => ({ mesh, material })))
    .filter(({ material }) => material?.name === name);`;

function ownEditCode(writer: Writer, { parts }: Exhibit, { part, feature: key, options }: Edit): string {
  const { type, name, parameters } = featureOf(key);
  const values = writer.options(parameters, options, (use) => parts.invertsY(part!, use));
  writer.use(type ? `type ${name}` : name, library);
  const find = type ? `material?.pluginManager?.getPlugin<${name}>("${name}")` : meshFeatureCode[key];
  const statement = `${find}?.parameters.assign(${values});`;
  return `for (const { ${type ? "material" : "mesh"} } of part(${quote(part!)})) {\n${indent(statement)}\n}`;
}

const needsDepth = (look: Look, edits: readonly Edit[]) =>
  [look, ...(look.parts ?? [])].some(({ rim }) => rim?.width) ||
  edits.some(({ feature, options }) => feature === "rim" && options.width);

/** The function that does to a loaded model what the page has done. */
function dressCode(writer: Writer, exhibit: Exhibit, setup: Setup): string {
  const { avatar, clips, dressCode: start = [] } = exhibit.loaded;
  const { look, lookArguments, ownEdits } = derive(setup, exhibit.parts);
  const given = lookArguments.map((each) => literal(each)).filter((each) => each !== "{}");
  if (needsDepth(look, ownEdits)) writer.use("", core("Rendering/depthRendererSceneComponent"));
  const lines = [
    ...start,
    ...(avatar ? avatarCode(avatar, clips!, setup) : []),
    ...(given.length ? [`${writer.use("ApplyLook", library)}(root, ${given.join(", ")});`] : []),
    ...(ownEdits.length ? [partCode, ...ownEdits.map((edit) => ownEditCode(writer, exhibit, edit))] : []),
  ];
  if (ownEdits.length || (avatar && lines.some((line) => /\bscene\b/.test(line))))
    lines.unshift("const scene = root.getScene();");
  const body = writer.absorb(lines.join("\n")) || "// Nothing is added to what the model came with.";
  const root = `root: ${writer.use("type Node", core("node"))}`;
  const head = isAsync(exhibit) ? `async function dress(${root}): Promise<void>` : `function dress(${root}): void`;
  return `/** Call this with the root of your loaded model. */\nexport ${head} {\n${indent(body)}\n}`;
}

const isAsync = ({ loaded }: Exhibit) => !!loaded.dressCode?.some((line) => line.includes("await "));

/** What an application with its own model and lights needs. */
const functions = (writer: Writer, exhibit: Exhibit, setup: Setup) => [
  dressCode(writer, exhibit, setup),
  ...(exhibit.loaded.helperCode ?? []).map((code) => writer.absorbFile(code)),
  exhibit.loaded.hair ? motionCode(writer, setup.motion) : "",
];

/** Functions that shade the model, import its textures, grow its hair and animate it. */
export function shadingCode(exhibit: Exhibit, setup: Setup): string {
  const writer = new Writer(exhibit.stage.size);
  return writer.module(...functions(writer, exhibit, setup));
}

/**
 * A module that draws the page's picture: the same functions, with the model, the camera and the lights.
 * @param stageText that of stage.ts
 */
export function sceneCode(exhibit: Exhibit, setup: Setup, stageText: string): string {
  const writer = new Writer(exhibit.stage.size);
  const defaults = Object.entries(lightingParameters).map(([name, each]) => [name, toJson(each.create())] as const);
  const body = [
    `const scene = new ${writer.use("Scene", core("scene"))}(engine);`,
    writer.absorb(exhibit.loaded.code.join("\n")).trimEnd(),
    "const stage = new Stage(root);",
    `${isAsync(exhibit) ? "await " : ""}dress(root);`,
    ...(exhibit.loaded.hair && setup.motion.moves !== false ? ["moveHair(hair);"] : []),
    `stage.light(${writer.options(lightingParameters, { ...Object.fromEntries(defaults), ...setup.lighting })});`,
    `stage.view = ${literal(setup.view)};`,
    `stage.play(${literal(setup.animation)}, ${literal(setup.frame)});`,
    "return scene;",
  ];
  const engine = writer.use("type AbstractEngine", core("Engines/abstractEngine"));
  return writer.module(
    ...functions(writer, exhibit, setup),
    `export async function createScene(engine: ${engine}): Promise<Scene> {\n${indent(body.join("\n"))}\n}`,
    writer.absorbFile(stageText),
  );
}
