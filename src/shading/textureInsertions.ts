// Places in Babylon's shaders for a model that works with PBR's own maps. Each is compiled only under `define`.
import { encodingPlace, type Insertion } from "./anchors.js";

/** Has Babylon's maps use the UVs that the `deform` hooks leave in `cmVertex`. */
export const movedUvInsertion = (define: string): Insertion => ({
  file: "pbrVertexShader",
  anchor: "CUSTOM_VERTEX_UPDATE_NORMAL",
  code: `#ifdef ${define}\n#ifdef UV1\nuvUpdated=cmVertex.uv;\n#endif\n#ifdef UV2\nuv2Updated=cmVertex.uvB;\n#endif\n#endif`,
});

/** Copies the linear colour of the albedo texture to a global vec3, after the `surface` hooks. */
export const albedoTexelInsertion = (define: string, variable: string, wgsl: boolean): Insertion => ({
  file: "pbrPixelShader",
  anchor: "CUSTOM_FRAGMENT_UPDATE_ALPHA",
  code:
    `#if defined(${define}) && defined(ALBEDO)\n${variable}=albedoTexture.rgb;\n` +
    `#ifdef GAMMAALBEDO\n${variable}=toLinearSpace${wgsl ? "Vec3" : ""}(${variable});\n#endif\n#endif`,
});

/**
 * Encodes the output by the sRGB curve. Babylon has the GPU decode glTF textures by that curve but encodes with a
 * power of 2.2, which lifts dark colours by up to 9/255. Where it also decodes with the power, the power stays.
 *
 * The curve's upper part is a minimax fit in √x and ∜x, within 0.1/255 and cheaper than the power.
 */
export function srgbOutputInsertion(define: string, wgsl: boolean): Insertion {
  const { file, anchor, rgb } = encodingPlace(wgsl);
  const fit = ".833744*cmRoot+.298114*sqrt(cmRoot)-.055312*cmLinear-.076905";
  return {
    file,
    anchor,
    code: `#if defined(${define}) && !defined(GAMMAALBEDO)\n${rgb}=min(12.92*cmLinear,max(${fit},vec3(.04045)));\n#endif\n`,
  };
}
