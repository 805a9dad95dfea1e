// The inverted hull (Raskar and Cohen 1999, "Image Precision Silhouette Edges", with vertices moved along normals).
#include "../../src/mesh/smoothNormal.vertex.glsl"
#include "./parameters.ts"

#ifdef OUTLINE_FADES_WHEN_THIN
varying float vOutlineCoverage;
#endif

// How much perspective magnifies a sideways step, relative to the same step at the centre of the screen.
float outlineStretch(vec3 viewPosition, vec3 viewStep) {
  vec3 ray = cmNormalize(viewPosition);
  vec3 across = cmNormalize(viewStep - ray * dot(viewStep, ray));
  return max(length(across.xy - ray.xy * across.z / max(abs(ray.z), 0.2) * sign(ray.z)), 1.0);
}

void outline_displace() {
  vec3 direction = cmInflationDirection();
  vec3 viewPosition = (view * vec4(cmVertex.worldPosition, 1.0)).xyz;
  float isOrthographic = projection[3].w;
  float depth = mix(max(abs(viewPosition.z), 1e-6), 1.0, isOrthographic);
  float pixel = 2.0 * depth / (abs(projection[1].y) * outlineViewportHeight);

  float pixels = outlineWidth;
#if defined(OUTLINE_UNITS_WORLD)
  pixels /= pixel;
#elif defined(OUTLINE_UNITS_OBJECT)
  pixels *= (length(cmVertex.world[0].xyz) + length(cmVertex.world[1].xyz) + length(cmVertex.world[2].xyz)) / (3.0 * pixel);
#else
  pixel /= mix(outlineStretch(viewPosition, (view * vec4(direction, 0.0)).xyz), 1.0, isOrthographic);
#ifdef OUTLINE_UNITS_VIEWPORT
  pixels *= outlineViewportHeight;
#endif
#ifdef OUTLINE_MAX_DISTANCE
  pixels *= mix(min(outlineMaxDistance / depth, 1.0), 1.0, isOrthographic);
#endif
#endif

  float drawn = max(pixels, outlineMinPixels) * sign(pixels);
#ifdef OUTLINE_FADES_WHEN_THIN
  vOutlineCoverage = pixels / max(drawn, 1e-6);
#endif
#ifdef OUTLINE_MAX_PIXELS
  drawn = min(drawn, outlineMaxPixels);
#endif
  // After the limits, so that a painted zero stays zero.
#ifndef OUTLINE_WIDTH_VERTEX_CHANNEL_NONE
  drawn *= dot(cmVertex.color, outlineVertexMask);
#endif
#ifdef OUTLINE_WIDTH_TEXTURE
  drawn *= dot(outlineWidthTexture(), outlineTextureMask);
#endif

  cmVertex.worldPosition += direction * (drawn * pixel);
#ifdef OUTLINE_DEPTH_OFFSET
  // Along the view ray, so the line keeps its place on screen.
  cmVertex.worldPosition -= cmViewDirection(cmVertex.worldPosition) * outlineDepthOffset;
#endif
}
