#include "../shading/vertex.glsl"

#ifdef CM_SMOOTH_NORMAL
attribute vec3 cmSmoothNormal;
#endif

// The world-space step that moves the surface outward by one unit without tearing it. For a `displace` hook.
vec3 cmInflationDirection() {
  vec3 direction = cmVertex.normal;
  float mitre = 1.0;
#ifdef CM_SMOOTH_NORMAL
  if (dot(cmSmoothNormal, cmSmoothNormal) > 0.0) {
    direction = cmSmoothNormal;
    mitre = length(cmSmoothNormal);
  }
#endif
  return cmWorldNormal(direction) * mitre;
}
