import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";

/** A parameter's value in the JSON form of a look, but with only the name of a texture. */
export function toJson(value: unknown): unknown {
  const object = value as (Partial<BaseTexture> & { asArray?(): number[] }) | null;
  return object?.getInternalTexture ? { name: object.name } : (object?.asArray?.() ?? value);
}

/** Five digits are more than the eye or a slider resolves, and keep the code readable. */
export const round = (value: number): number => Number(value.toPrecision(5));
