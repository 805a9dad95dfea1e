import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Matrix, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Defines } from "../babylon/stockDefines.js";
import { defineName, shaderName } from "./names.js";
import type { Parameter, ParameterTable, UniformType } from "./parameter.js";
import { textureUniforms } from "./textureReaders.js";

export type { Defines };

/** One parameter as a shader sees it. Names are joined once, here, so that binding allocates nothing. */
export class ShaderBinding {
  readonly name: string;
  readonly define: string;
  /** Every define of this parameter. */
  readonly defineNames: string[];
  readonly sampler: string;
  readonly uniforms: { name: string; type: UniformType }[];

  constructor(
    prefix: string,
    readonly key: string,
    readonly parameter: Parameter,
  ) {
    const name = (this.name = shaderName(prefix, key));
    this.define = defineName(name);
    this.sampler = `${name}Map`;
    const { uniform, texture } = parameter;
    if (texture) this.uniforms = textureUniforms(texture).map((suffix) => ({ name: name + suffix, type: "vec4" }));
    else this.uniforms = uniform ? [{ name, type: uniform }] : [];
    const defines = {};
    this.writeDefines(defines, null);
    this.defineNames = Object.keys(defines);
  }

  /** Writes every define of this parameter. With a null value all are off. */
  writeDefines(defines: Defines, value: unknown): void {
    const { kind, choices, isOptional, texture: use } = this.parameter;
    if (isOptional || kind === "flag") defines[this.define] = value !== null && value !== false;
    for (const word of choices ?? []) defines[defineName(shaderName(this.name, word))] = word === value;
    if (use) {
      const texture = value as BaseTexture | null;
      defines[`${this.define}_GAMMA`] = use.isColor && !!texture?.gammaSpace;
      defines[`${this.define}_UV`] = texture && use.lookup === "map" ? texture.coordinatesIndex + 1 : false;
    }
  }

  bind(effect: Effect, value: unknown): void {
    const { kind, uniform } = this.parameter;
    const vector = value as Vector4;
    if (kind === "texture") this.bindTexture(effect, value as BaseTexture);
    else if (kind === "color") effect.setColor3(this.name, value as Color3);
    else if (uniform === "float") effect.setFloat(this.name, value as number);
    else if (uniform === "vec2") effect.setFloat2(this.name, vector.x, vector.y);
    else if (uniform === "vec3") effect.setFloat3(this.name, vector.x, vector.y, vector.z);
    else if (uniform === "vec4") effect.setVector4(this.name, vector);
    else if (uniform === "mat4") effect.setMatrix(this.name, value as Matrix);
  }

  private bindTexture(effect: Effect, texture: BaseTexture): void {
    effect.setTexture(this.sampler, texture);
    const first = this.uniforms[0]?.name;
    const second = this.uniforms[1]?.name;
    if (!first || !second) return;
    if (this.parameter.texture?.lookup === "map") {
      const m = texture.getTextureMatrix().m;
      effect.setFloat4(first, m[0], m[4], m[8], 0);
      effect.setFloat4(second, m[1], m[5], m[9], 0);
      return;
    }
    // A filtered table runs between the centres of its end texels. An unfiltered one gives each texel an equal
    // share, and stops just short of the edges so that it never wraps.
    const inset = nearestModes.includes(texture.samplingMode) ? 0.01 : 0.5;
    const internal = texture.getInternalTexture();
    const x = inset / (internal?.width || 1);
    const y = inset / (internal?.height || 1);
    const z = inset / (internal?.depth || 1);
    effect.setFloat4(first, 1 - 2 * x, 1 - 2 * y, 1 - 2 * z, 0);
    effect.setFloat4(second, x, y, z, 0);
  }
}

/** Sends the values of some bindings, and remembers them so that the next draw can skip those that it shares. */
export class SentValues {
  private readonly bindings: readonly ShaderBinding[];
  /** Four numbers that identify each binding's last value. */
  private readonly sent: number[];
  /** The last value of each binding that was not null. */
  private readonly latest: unknown[] = [];

  /** @param mayRepeat false where Babylon itself skips repeated draws, so that nothing needs remembering */
  constructor(
    bindings: readonly ShaderBinding[],
    private readonly mayRepeat: boolean,
  ) {
    this.bindings = bindings.filter(({ parameter }) => parameter.uniform ?? parameter.texture);
    this.sent = new Array<number>(4 * this.bindings.length).fill(0);
  }

  /**
   * @param defines those of the shader. While its successor compiles, it may read a parameter that has become null
   * @param isRepeat the shader still has what the last call sent
   */
  send(
    effect: Effect,
    defines: ReadonlySet<string>,
    values: Readonly<Record<string, unknown>>,
    isRepeat: boolean,
  ): void {
    const { bindings } = this;
    for (let index = 0; index < bindings.length; index++) {
      const binding = bindings[index];
      const given = values[binding.key];
      if (given !== null) this.latest[index] = given;
      const value = given ?? (defines.has(binding.define) ? (this.latest[index] ?? null) : null);
      const isKnown = this.mayRepeat && this.remember(4 * index, binding.parameter, value);
      if (value !== null && !(isRepeat && isKnown)) binding.bind(effect, value);
    }
  }

  /** @returns whether the value was remembered already. Colours and vectors change in place, so it goes by numbers. */
  private remember(at: number, { kind, uniform }: Parameter, value: unknown): boolean {
    const { sent } = this;
    const x = sent[at];
    // Any upload of a texture unbinds the one before, so textures are always sent.
    if (value === null || !uniform) sent[at] = NaN;
    else if (uniform === "float") sent[at] = value as number;
    else if (uniform === "mat4") sent[at] = (value as Matrix).updateFlag;
    else {
      const y = sent[at + 1];
      const z = sent[at + 2];
      const w = sent[at + 3];
      if (kind === "color") (value as Color3).toArray(sent, at);
      else (value as Vector4).toArray(sent, at);
      return x === sent[at] && y === sent[at + 1] && z === sent[at + 2] && w === sent[at + 3];
    }
    return x === sent[at];
  }
}

/** Babylon's sampling modes that magnify without filtering. */
const nearestModes = [1, 4, 5, 6, 7, 8];

export const bindingsOf = (prefix: string, table: ParameterTable): ShaderBinding[] =>
  Object.entries(table).map(([key, parameter]) => new ShaderBinding(prefix, key, parameter));
