import type { Insertion } from "./anchors.js";

/**
 * For a material with a ShadowDepthWrapper. The WGSL that the wrapper adds uses a point light's position without
 * declaring it, and writes to an output that has another name under a prepass.
 */
export function shadowWrapperInsertions(define: string, wgsl: boolean): Insertion[] {
  const declare = `uniform lightDataSM: vec3f;\nstruct CmOutputs{color:vec4f}`;
  const redirect = `#ifdef PREPASS
var cmOutput=fragmentOutputs.fragData0;{var fragmentOutputs=CmOutputs(cmOutput);
#define SHADOWDEPTH_FRAGMENT
cmOutput=fragmentOutputs.color;}fragmentOutputs.fragData0=cmOutput;
#endif`;
  const insert = (anchor: string, code: string) => ({
    file: "pbrPixelShader",
    anchor: `CUSTOM_FRAGMENT_${anchor}`,
    code: `#ifdef ${define}\n${code}\n#endif`,
  });
  return wgsl ? [insert("DEFINITIONS", declare), insert("MAIN_END", redirect)] : [];
}
