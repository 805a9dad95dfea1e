import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";

/** The rate of a product of numbers and at most one `time`; NaN for anything else. */
function rateOf(product: string): number {
  const factors = product.replace(/[()]/g, "").split("*");
  const times = factors.filter((factor) => /^-?time$/.test(factor)).length;
  const rate = factors.reduce((value, factor) => value * Number(factor.replace(/^(-?)time$/, "$11") || NaN), 1);
  return times > 1 ? NaN : rate * times;
}

/**
 * Recognises a dynamic expression that scrolls steadily, such as `return frac(float2(.2, -.1) * time());`.
 * It is matched as text and never run.
 * @returns tiles a second, or null for any other expression
 */
export function readScroll(expression: string): Vector2 | null {
  // Taking the fraction changes nothing in a repeating texture.
  const text = expression.toLowerCase().replace(/\/\/.*|\s|return|frac|;/g, "");
  const parts = text.length < 200 && /^(.*)float2\(([^,]+),((?:[^()]|\((?:[^()]|\(\))*\))+)\)(.*)$/.exec(text);
  if (!parts) return null;
  const [x, y] = [parts[2], parts[3]].map((component) => rateOf(parts[1] + component + parts[4]));
  return Number.isFinite(x + y) ? new Vector2(x, y) : null;
}
