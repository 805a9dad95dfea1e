// Writes the region buffer, from which screen.glsl finds lines.
#include "../../../src/shading/fragment.glsl"
#include "../parameters.ts"
#include "../varyings.glsl"
#include "./packing.glsl"

#ifdef OUTLINE_PASS_REGIONS
vec4 outlinePackRegion(vec4 ink, vec3 point, vec3 shadingNormal, float pixels) {
  vec3 normal = shadingNormal;
#ifndef NORMAL
  normal = cmNormalize(cross(cmNormalize(dFdx(point)), cmNormalize(dFdy(point))));
#endif
  normal /= max(dot(abs(normal), vec3(1.0)), 1e-20);
  float crease = outlineNoCreases;
  float region = outlineRegion;
#ifdef OUTLINE_SILHOUETTE_ONLY
  crease = outlineNoInnerLines;
#else
#ifdef OUTLINE_CREASE_ANGLE
  crease = floor(degrees(outlineCreaseAngle) / 3.0 + 0.5);
#endif
#ifdef OUTLINE_COLOR_BOUNDARIES
  region += dot(step(0.5, vOutlineBitsLow.rgb) + 2.0 * step(0.5, vOutlineBitsMiddle) + 4.0 * step(0.5, vOutlineBitsHigh), vec3(1.0, 8.0, 64.0));
#endif
#ifdef OUTLINE_MESH_BOUNDARIES
  region += 521.0 * floor(vOutlineBitsLow.w + 0.5);
#endif
#endif
  // What is all but invisible has no outline.
  if (ink.a < 0.1) {
    cmDiscard();
  }
  float depth = (view * vec4(point, 1.0)).z;
#ifdef CM_RIGHT_HANDED
  depth = -depth;
#endif
  region = 1.0 + floor(mod(region + 0.5, 4093.0));
  return vec4(
    depth,
    outlinePack(vec3(floor(outlineFold(normal.xy, normal.z) * 255.0 + 255.5), crease), vec2(512.0, 64.0)),
    outlinePack(vec3(min(floor(8.0 * pixels + 0.5), 255.0), floor(8.0 * outlineInnerWidth + 0.5), region), vec2(16.0, 4096.0)),
    outlinePack(floor(255.0 * sqrt(clamp(ink.rgb, 0.0, 1.0)) + 0.5), vec2(256.0))
  );
}
#endif
