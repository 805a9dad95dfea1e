import type { Insertion } from "./anchors.js";

/**
 * For a material with a ShadowDepthWrapper. The WGSL that the wrapper adds finds no place by itself, uses a point light's
 * position without declaring it, and writes to an output that has another name under a prepass.
 */
export function shadowWrapperInsertions(define: string, wgsl: boolean): Insertion[] {
  const declare = "uniform lightDataSM: vec3f;";
  // The wrapper turns the marker into an include, which takes what follows as a substitution.
  const marker = "#define SHADOWDEPTH_FRAGMENT";
  const place = `#ifdef PREPASS\n${marker}(Outputs.color,Outputs.fragData0)\n#else\n${marker}\n#endif`;
  const insert = (anchor: string, code: string) => ({
    file: "pbrPixelShader",
    anchor: `CUSTOM_FRAGMENT_${anchor}`,
    code: `#ifdef ${define}\n${code}\n#endif`,
  });
  return wgsl ? [insert("DEFINITIONS", declare), insert("MAIN_END", place)] : [];
}
