import type { Parameter, ParameterTable, TextureUse } from "../../src/parameters/parameter.js";
import type { Options } from "../document/setup.js";
import { Expression, literal } from "./literals.js";

export const library = "babylon-character-materials";
export const core = (path: string) => `@babylonjs/core/${path}.js`;

/** Collects a module's imports while its statements are written. */
export class Writer {
  private readonly imports = new Map<string, Set<string>>();

  /** @param size the model's, in world units */
  constructor(private readonly size: number) {}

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

  /** Like `absorb`, for the text of one of the page's own files, without the comment on how the page uses it. */
  absorbFile(text: string): string {
    return this.absorb(text.replaceAll("\r", "").replace('"../plugins/vrm/index.js"', `"${library}/vrm"`))
      .replace(/^\s*\/\/.*/, "")
      .trim();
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

  /** Options in a look's JSON form as those that a class takes. @param invertsY for images */
  options(table: ParameterTable, options: Options, invertsY: (use: TextureUse) => boolean = () => true): string {
    const entries = Object.entries(options).map(([name, value]) => [name, this.value(table[name], value, invertsY)]);
    return literal(Object.fromEntries(entries));
  }

  private tuple(kind: Parameter["kind"], numbers: number[]): Expression {
    const type =
      kind === "color"
        ? this.use("Color3", core("Maths/math.color"))
        : this.use(`Vector${numbers.length}`, core("Maths/math.vector"));
    return new Expression(`new ${type}(${numbers.join(", ")})`);
  }

  private value({ kind, texture: use }: Parameter, value: unknown, invertsY: (use: TextureUse) => boolean): unknown {
    if (Array.isArray(value)) return this.tuple(kind, value as number[]);
    const { ramp, timesModelSize } = (value ?? {}) as { ramp?: [number, number[]][]; timesModelSize?: number };
    if (timesModelSize !== undefined) return timesModelSize * this.size;
    if (!use || !value) return value;
    if (ramp) {
      // A ramp is stored in sRGB, and shaders decode only colours.
      const color = (rgb: number[]) =>
        new Expression(this.tuple("color", rgb).code + (use.isColor ? "" : ".toLinearSpace()"));
      const stops = ramp.map(([position, rgb]) => ({ position, color: color(rgb) }));
      return new Expression(`${this.use("CreateRampTexture", library)}("ramp", ${literal(stops)}, scene)`);
    }
    const settings = literal({ invertY: invertsY(use) });
    return new Expression(
      `new ${this.use("Texture", core("Materials/Textures/texture"))}(${literal(value)}, scene, ${settings})`,
    );
  }
}
