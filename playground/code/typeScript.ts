// Writes a setup as code.
import type { LookOptions } from "../../plugins/looks/look.js";
import type { Parameter, ParameterTable } from "../../src/parameters/parameter.js";
import type { Exhibit } from "../exhibit.js";
import { featureOf } from "../features.js";
import { lightingParameters } from "../lightingParameters.js";
import { toJson } from "../optionValues.js";
import type { Edit, Setup } from "../setup.js";
import stageText from "../stage.ts?text";
import { Expression, indent, literal, quote } from "./literals.js";

const library = "babylon-character-materials";
const core = (path: string) => `@babylonjs/core/${path}.js`;

/** Collects a module's imports while its statements are written. */
class Writer {
  private readonly imports = new Map<string, Set<string>>();

  constructor(private readonly exhibit: Exhibit) {}

  use(name: string, from: string): string {
    this.imports.set(from, (this.imports.get(from) ?? new Set<string>()).add(name));
    return name.replace("type ", "");
  }

  /** Takes over the imports of some code, and returns the rest. */
  absorb(code: string): string {
    const statement = /^import (?:(type )?\{ (.*) \} from )?"(.*)";\n?/gm;
    return code.replace(statement, (_, type: string = "", names: string = "", from: string) => {
      for (const name of names.split(", ")) this.use(type + name, from);
      return "";
    });
  }

  module(...blocks: string[]): string {
    const imports = [...this.imports]
      .sort(([a], [b]) => +(a[0] === ".") - +(b[0] === ".") || a.localeCompare(b))
      .map(([from, set]) => {
        const names = [...set].filter((name) => name && !set.has(/^type (.*)/.exec(name)?.[1] ?? " ")).sort();
        if (!names.length) return `import "${from}";`;
        const isTypes = names.every((name) => name.startsWith("type "));
        const list = names.join(", ");
        return `import ${isTypes ? "type " : ""}{ ${isTypes ? list.replaceAll("type ", "") : list} } from "${from}";`;
      });
    return `${[imports.join("\n"), ...blocks.filter(Boolean)].join("\n\n")}\n`;
  }

  options(table: ParameterTable, options: LookOptions, part: string | null = null): string {
    const entries = Object.entries(options).map(([name, value]) => [name, this.value(table[name], value, part)]);
    return literal(Object.fromEntries(entries));
  }

  /** What an application with its own model and lights needs. */
  functions(setup: Setup): string[] {
    const grow = this.absorb(this.exhibit.loaded.growCode ?? "");
    return [grow, `/** Call this with the root of your loaded model. */\n${this.dress(setup)}`];
  }

  private dress({ preset, look, edits }: Setup): string {
    const lines = edits.map((edit) => this.edit(edit));
    const changes = { ...look, format: undefined, parts: look.parts?.length ? look.parts : undefined };
    const given = [preset && quote(preset), literal(changes)].filter((each) => each && each !== "{}");
    if (given.length) lines.push(`${this.use("ApplyLook", library)}(root, ${given.join(", ")});`);
    if (edits.some(({ part }) => part !== null))
      lines.unshift("const part = (name: string) => meshes.filter((mesh) => mesh.material?.name === name);");
    if (edits.length) {
      lines.unshift(
        "const scene = root.getScene();",
        "const meshes = scene.meshes.filter((mesh) => !mesh.isAnInstance && (mesh === root || mesh.isDescendantOf(root)));",
      );
    }
    const body = lines.join("\n") || "// Nothing is added to what the model came with.";
    return `export function dress(root: ${this.use("type Node", core("node"))}): void {\n${indent(body)}\n}`;
  }

  private edit({ part, feature: key, options }: Edit): string {
    const feature = featureOf(key);
    const { findCode, createCode } = feature;
    const values = options && this.options(feature.table, options, part);
    const lines = [`${findCode}?.${values ? `parameters.assign(${values})` : "dispose()"};`];
    const loop = (body: string[]) =>
      `for (const mesh of ${part === null ? "meshes" : `part(${quote(part)})`}) {\n${indent(body.join("\n"))}\n}`;
    const whole = part === null && feature.spansModel;
    const code =
      values && createCode
        ? (whole ? `if (!meshes.some((mesh) => ${findCode})) ${createCode("root")};\n` : "") +
          loop([`if (!${findCode}) ${createCode("mesh")};`, ...lines])
        : loop(lines);
    for (const name of feature.imports) if (code.includes(name)) this.use(name, library);
    return code;
  }

  private tuple(kind: Parameter["kind"], numbers: number[]): Expression {
    const type =
      kind === "color"
        ? this.use("Color3", core("Maths/math.color"))
        : this.use(`Vector${numbers.length}`, core("Maths/math.vector"));
    return new Expression(`new ${type}(${numbers.join(", ")})`);
  }

  private value({ kind, texture: use }: Parameter, value: unknown, part: string | null): unknown {
    if (Array.isArray(value)) return this.tuple(kind, value as number[]);
    const { ramp, timesModelSize } = (value ?? {}) as { ramp?: [number, number[]][]; timesModelSize?: number };
    if (timesModelSize !== undefined) return timesModelSize * this.exhibit.stage.size;
    if (!use || !value) return value;
    if (ramp) {
      // A ramp is stored in sRGB, and shaders decode only colours.
      const color = (rgb: number[]) =>
        new Expression(this.tuple("color", rgb).code + (use.isColor ? "" : ".toLinearSpace()"));
      const stops = ramp.map(([position, rgb]) => ({ position, color: color(rgb) }));
      return new Expression(`${this.use("CreateRampTexture", library)}("ramp", ${literal(stops)}, scene)`);
    }
    const settings = literal({ invertY: this.exhibit.shading!.invertsY(part, use) });
    return new Expression(
      `new ${this.use("Texture", core("Materials/Textures/texture"))}(${literal(value)}, scene, ${settings})`,
    );
  }
}

/** Functions that grow the model's hair and shade it. */
export function shadingCode(exhibit: Exhibit, setup: Setup): string {
  const writer = new Writer(exhibit);
  return writer.module(...writer.functions(setup));
}

/** A module that draws the page's picture: the same functions, with the model, the camera and the lights. */
export function sceneCode(exhibit: Exhibit, setup: Setup): string {
  const writer = new Writer(exhibit);
  const defaults = Object.entries(lightingParameters).map(([name, each]) => [name, toJson(each.create())] as const);
  const body = [
    `const scene = new ${writer.use("Scene", core("scene"))}(engine);`,
    writer.absorb(exhibit.loaded.code.join("\n")),
    "const stage = new Stage(root);",
    "dress(root);",
    `stage.light(${writer.options(lightingParameters, { ...Object.fromEntries(defaults), ...setup.lighting })});`,
    `stage.view = ${literal(setup.view)};`,
    `stage.play(${literal(setup.animation)}, ${literal(setup.frame)});`,
    "return scene;",
  ];
  const engine = writer.use("type AbstractEngine", core("Engines/abstractEngine"));
  return writer.module(
    ...writer.functions(setup),
    `export async function createScene(engine: ${engine}): Promise<Scene> {\n${indent(body.join("\n"))}\n}`,
    writer
      .absorb(stageText.replaceAll("\r", ""))
      .replace(/^\s*\/\/.*/, "")
      .trim(),
  );
}
