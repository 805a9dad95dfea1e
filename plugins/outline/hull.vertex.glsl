// The inverted hull (Raskar and Cohen 1999, "Image Precision Silhouette Edges", with vertices moved along normals).
#include "../../src/mesh/smoothNormal.vertex.glsl"
#include "./hand.glsl"

#ifdef OUTLINE_PASS_HULL
// How much perspective magnifies a sideways step, relative to the same step at the centre of the screen.
float outlineStretch(vec3 viewPosition, vec3 viewStep) {
  vec3 ray = cmNormalize(viewPosition);
  vec3 across = cmNormalize(viewStep - ray * dot(viewStep, ray));
  return max(length(across.xy - ray.xy * across.z / max(abs(ray.z), 0.2) * sign(ray.z)), 1.0);
}

void outlineInflate(float pixels, float pixelSize) {
  vec3 direction = cmInflationDirection();
  float reach = outlineRoughened(pixels, cmVertex.position * outlineNoiseScale) * pixelSize;
#if defined(OUTLINE_UNITS_PIXELS) || defined(OUTLINE_UNITS_VIEWPORT)
  reach /= mix(outlineStretch((view * vec4(cmVertex.worldPosition, 1.0)).xyz, (view * vec4(direction, 0.0)).xyz), 1.0, projection[3].w);
#endif
  cmVertex.worldPosition += direction * reach;
}
#endif
