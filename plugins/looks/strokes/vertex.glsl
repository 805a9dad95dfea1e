#include "../../../src/shading/vertex.glsl"
#include "./parameters.ts"

#ifdef STROKES_PATTERN_BRUSH
varying vec3 vStrokesPlace;
#endif

void strokes_displace() {
#ifdef STROKES_PATTERN_BRUSH
  vStrokesPlace = cmVertex.position * strokesFrequency.x;
#endif
}
