import { defineName } from "./names.js";
import type { TextureUse } from "./parameter.js";

/** A function that reads a texture parameter. Its name is the parameter's shader name plus `suffix`. */
export interface TextureReader {
  readonly suffix: string;
  readonly inputs: readonly (readonly [type: string, name: string])[];
  /** The coordinate, as an expression of the inputs. `$` stands for the parameter's shader name. */
  readonly at: string;
  /** The mip level, or none to let the hardware choose. */
  readonly level?: string;
}

/** The readers of a texture: `x()` for a map, `x(at)` for a table, and `xAt(at)` and `xLod(at, level)` for all. */
export function textureReaders({ lookup, shape }: TextureUse): TextureReader[] {
  const at = [shape === "2d" ? "vec2" : "vec3", "at"] as const;
  const axes = shape === "2d" ? "xy" : "xyz";
  const readers: TextureReader[] = [
    { suffix: "At", inputs: [at], at: "at" },
    { suffix: "Lod", inputs: [at, ["float", "level"]], at: "at", level: "level" },
  ];
  if (lookup === "map") readers.push({ suffix: "", inputs: [], at: "$Uv()" });
  if (lookup === "table") {
    const clamped = `clamp(at,${at[0]}(0.),${at[0]}(1.))`;
    readers.push({ suffix: "", inputs: [at], at: `${clamped}*@$Scale.${axes}+@$Offset.${axes}`, level: "0." });
  }
  return readers;
}

/** The vec4 uniforms of a texture, by suffix: the rows of a map's UV matrix, or where a table's entries lie. */
export const textureUniforms = ({ lookup }: TextureUse): string[] =>
  lookup === "map" ? ["U", "V"] : lookup === "table" ? ["Scale", "Offset"] : [];

const wgslTypes: Record<string, string> = { float: "f32", vec2: "vec2f", vec3: "vec3f", vec4: "vec4f" };

/** Declares a texture and those of its readers that `source` calls, or nothing if it calls none. */
export function textureCode(name: string, use: TextureUse, source: string, isVertex: boolean, wgsl: boolean): string {
  const define = defineName(name);
  const calls = (suffix: string) => source.includes(`${name}${suffix}(`);
  const readers = textureReaders(use).filter(({ suffix }) => calls(suffix));
  const header = (type: string, suffix: string, inputs: TextureReader["inputs"]) =>
    wgsl
      ? `fn $${suffix}(${inputs.map(([type, input]) => `${input}:${wgslTypes[type]}`).join()})->${wgslTypes[type]}{`
      : `${type} $${suffix}(${inputs.map((input) => input.join(" ")).join()}){`;
  const lines: string[] = [];

  if (use.lookup === "map" && (calls("") || calls("Uv"))) {
    const uv = (set: number) =>
      isVertex ? `cmVertex.uv${set > 1 ? "B" : ""}` : `${wgsl ? "fragmentInputs." : ""}vMainUV${set}`;
    lines.push(header("vec2", "Uv", []), `${wgsl ? "var" : "vec3"} uv=vec3(0.,0.,1.);`);
    for (let set = 1; set <= (isVertex ? 2 : 6); set++) {
      lines.push(`#if ${define}_UV==${set}`, `uv=vec3(${uv(set)},1.);`, "#endif");
    }
    lines.push(`return vec2(dot(uv,@$U.xyz),dot(uv,@$V.xyz))${isVertex ? "" : "+cmSurface.uvOffset"};}`);
  }

  if (readers.length) {
    const type = { "2d": "2D", "3d": "3D", cube: "Cube" }[use.shape];
    const sampler = wgsl
      ? `var $Map: texture_${use.shape}<f32>;\nvar $MapSampler: sampler;`
      : `uniform highp sampler${type} $Map;`;
    lines.push(`#ifdef ${define}`, sampler, "#endif");
  }
  for (const { suffix, inputs, at, level = isVertex ? "0." : "" } of readers) {
    const call = wgsl ? `textureSample${level && "Level"}($Map,$MapSampler,` : `texture${level && "Lod"}($Map,`;
    lines.push(
      header("vec4", suffix, inputs),
      `#ifdef ${define}`,
      `${wgsl ? "var" : "vec4"} texel=${call}${at}${level && `,${level}`});`,
      `#ifdef ${define}_GAMMA`,
      `texel=vec4(toLinearSpace${wgsl ? "Vec3" : ""}(texel.rgb),texel.a);`,
      "#endif\nreturn texel;\n#else",
      `return vec4(${use.fallback.toFixed(4)});`,
      "#endif\n}",
    );
  }
  return lines
    .join("\n")
    .replace(/\$/g, name)
    .replace(/@/g, wgsl ? "uniforms." : "");
}
