#include "../../src/shading/vertex.glsl"
#include "./parameters.ts"

#ifdef TOON_VERTEX_SHIFT
varying float vToonShift;
#endif

void toon_displace() {
#ifdef TOON_VERTEX_SHIFT
  vToonShift = (cmVertex.color.r - 1.0) * toonVertexShift;
#endif
}
