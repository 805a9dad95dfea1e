import type { Insertion } from "./anchors.js";

/**
 * Under `define`, has each vertex look up its shadows `step` away, a vec3 global in world space. The last clip plane's
 * statement ends an `#ifdef` whose `#endif` closes ours. Only fog, which cannot show so small a step, comes later.
 */
export function shadowLookupInsertions(define: string, step: string): Insertion[] {
  const code = `#endif\n#ifdef ${define}\nworldPos+=vec4(${step},0.);`;
  return [{ file: "clipPlaneVertex", anchor: "vClipPlane6);", lead: "vClipPlane6 );", code }];
}
