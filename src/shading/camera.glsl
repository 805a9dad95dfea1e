// The camera of the pass being drawn, which may be a mirror's.
#include "./math.glsl"

// Unit vector from a point to the viewer. Babylon's own converges on the eye under an orthographic camera too.
vec3 cmViewDirection(vec3 point) {
  vec3 backward = vec3(view[0].z, view[1].z, view[2].z);
#ifndef CM_RIGHT_HANDED
  backward = -backward;
#endif
  return normalize(mix(vEyePosition.xyz - point, backward, projection[3].w));
}
