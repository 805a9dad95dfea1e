import type { Insertion } from "./anchors.js";

/**
 * Under `define`, has each vertex look up its shadows `step` away, a vec3 global in world space. Fog is the last use
 * of the true position, and its statement ends an `#ifdef` whose `#endif` closes ours.
 */
export function shadowLookupInsertions(define: string, step: string): Insertion[] {
  const code = `worldPos) .xyz;\n#endif\n#ifdef ${define}\nworldPos+=vec4(${step},0.);`;
  return [{ file: "fogVertex", anchor: "worldPos).xyz;", code }];
}
