// A shortcut through Babylon's fragment shader for passes of one colour. With the stock code compiled out rather than
// merely unused, no varying is interpolated and the shader compiles several times faster.
import type { Defines } from "../parameters/shaderBinding.js";
import type { Insertion } from "./anchors.js";

const perPixelDefines =
  /^(FOG|EXPOSURE|WHITEBALANCE|VIGNETTE|TONEMAPPING|CONTRAST|COLORGRADING|COLORCURVES|DITHER|SS_SCATTERING|ALPHATEST|ALPHABLEND|CLIPPLANE\d?|LOGARITHMICDEPTH|PREPASS|DEBUGMODE)$/;

/** Whether a constant colour would come out of Babylon's fragment shader as a constant, opaque colour. */
export const keepsColorFlat = (defines: Defines): boolean =>
  !Object.keys(defines).some((name) => defines[name] && perPixelDefines.test(name));

/** Whether that colour is written as it is, since a post-process encodes it later. */
export const writesLinearColor = (defines: Defines): boolean => !!defines.IMAGEPROCESSINGPOSTPROCESS;

/** Under `define`, replaces the whole fragment shader by the vec3 uniform `color`, followed by the code `after`. */
export function flatColorInsertions(define: string, color: string, wgsl: boolean, after = ""): Insertion[] {
  const file = "pbrPixelShader";
  const write = wgsl ? `fragmentOutputs.color=vec4(uniforms.${color},1.);` : `gl_FragColor=vec4(${color},1.);`;
  return [
    { file, anchor: "CUSTOM_FRAGMENT_MAIN_BEGIN", code: `#ifdef ${define}\n${write}${after}\n#else` },
    { file, anchor: "CUSTOM_FRAGMENT_MAIN_END", code: "#endif" },
  ];
}
