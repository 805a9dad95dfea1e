#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "./rows.glsl"

void effects_displace() {
  float row = 0.0;
#ifdef EFFECTS_TABLE
  row = float(cmInstanceIndex);
#endif
  vEffectsPlace = vec4(cmVertex.position, row);
  vec4 groups = effectsRead(row, 5, effectsGroups);
  bool isInOtherLayer = effectsDraw.x >= 0.0 && groups.x != effectsDraw.x;
  bool hasOtherMark = effectsDraw.y > 0.0 && groups.y != effectsDraw.y;
  // Triangles without area cost no pixels.
  if (isInOtherLayer || hasOtherMark) {
    cmVertex.worldPosition = vec3(0.0);
  }
}
