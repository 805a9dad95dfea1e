import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "../errors.js";
import type { Options, ParameterTable, Values } from "./parameter.js";
import { parseTexture, serializeTexture } from "./textureSerialization.js";

/** Validated values for a table of parameters. */
export class ParameterSet<Table extends ParameterTable = ParameterTable> {
  /** Read freely. Write through `set`, or directly where the value is known to be valid and changes no define. */
  readonly values: Values<Table>;
  /** Called after a change that needs another shader. */
  onVariantChanged?: () => void;

  /** @param owner the name that errors start with */
  constructor(
    readonly owner: string,
    readonly table: Table,
    options?: Options<Table>,
  ) {
    // V8 keeps a field that starts as a fraction unboxed, and then allocates each time that it is read by name.
    const values = Object.fromEntries<unknown>(Object.keys(table).map((name) => [name, null]));
    for (const name in table) values[name] = table[name].create();
    this.values = values as Values<Table>;
    this.assign(options);
  }

  set(name: keyof Table & string, value: unknown): void {
    this.check(name, value);
    const previous: unknown = this.values[name];
    if (previous === value) return;
    (this.values as Record<string, unknown>)[name] = value;
    const staysUniform = this.table[name]?.uniform && previous !== null && value !== null;
    if (!staysUniform) this.onVariantChanged?.();
  }

  /** Sets all of `options` or, if one is bad, none. An undefined option is skipped. */
  assign(options: Options<Table> = {}): void {
    if (typeof options !== "object" || !options || "getClassName" in options) {
      throw new CharacterMaterialError(this.owner, `options must be a plain object, not ${describeValue(options)}.`);
    }
    const entries = Object.entries(options).filter(([, value]) => value !== undefined);
    for (const [name, value] of entries) this.check(name, value);
    for (const [name, value] of entries) this.set(name, value);
  }

  get textures(): BaseTexture[] {
    const values = this.values as Record<string, BaseTexture | null>;
    return Object.keys(this.table).flatMap((name) => (this.table[name].texture && values[name]) ?? []);
  }

  /** The values as options for another set: colours and vectors are copied, textures shared. */
  copy(): Options<Table> {
    return this.map(
      this.values,
      (texture) => texture,
      (value) => (value as { clone(): unknown }).clone(),
    ) as Options<Table>;
  }

  /** The values as JSON. */
  serialize(): Record<string, unknown> {
    return this.map(
      this.values,
      (texture) => serializeTexture(texture as BaseTexture),
      (value) => Array.from((value as { asArray(): number[] }).asArray()),
    );
  }

  /** Takes the values that `serialize` gave. */
  parse(source: Record<string, unknown>, scene: Scene, rootUrl: string): void {
    const options = this.map(
      source,
      (texture) => parseTexture(texture as object, scene, rootUrl),
      (value, name) => (Array.isArray(value) ? this.table[name]?.fromArray?.(value as number[]) : value),
    );
    this.assign(options as Options<Table>);
  }

  private map(
    source: Record<string, unknown>,
    convertTexture: (texture: unknown) => unknown,
    convertTuple: (value: unknown, name: string) => unknown,
  ): Record<string, unknown> {
    const convert = (name: string, value: unknown) => {
      const parameter = this.table[name];
      if (value && parameter?.texture) return convertTexture(value);
      return value && parameter?.fromArray ? convertTuple(value, name) : value;
    };
    return Object.fromEntries(Object.entries(source).map(([name, value]) => [name, convert(name, value)]));
  }

  private check(name: string, value: unknown): void {
    const parameter = Object.hasOwn(this.table, name) ? this.table[name] : undefined;
    if (!parameter) {
      const known = Object.keys(this.table).join(", ");
      throw new CharacterMaterialError(this.owner, `unknown option "${name}". Use one of: ${known}.`);
    }
    if (!parameter.accepts(value)) {
      throw new CharacterMaterialError(
        this.owner,
        `${name} must be ${parameter.expects}, not ${describeValue(value)}.`,
      );
    }
  }
}

/** Gives a class one validated property for each parameter. Its instances keep the values in `parameters`. */
export function exposeParameters(prototype: object, table: ParameterTable): void {
  for (const name in table) {
    Object.defineProperty(prototype, name, {
      enumerable: true,
      get(this: { parameters: ParameterSet }) {
        return this.parameters.values[name];
      },
      set(this: { parameters: ParameterSet }, value: unknown) {
        this.parameters.set(name, value);
      },
    });
  }
}
