#include "../../src/shading/vertex.glsl"
#include "./parameters.ts"

// The distance in front of the camera, or 1 under an orthographic one.
float outlineDepthOf(vec3 point) {
  return (view * vec4(point, 1.0)).z * projection[2].w + projection[3].w;
}

// The world size of a pixel at the centre of the screen.
float outlinePixelAt(float depth) {
  return 2.0 * depth / (abs(projection[1].y) * outlineViewportHeight);
}

// The line at this vertex: its width in pixels, and its opacity.
vec2 outlineStroke(float depth) {
  float pixels = outlineWidth;
#if defined(OUTLINE_UNITS_WORLD)
  pixels /= outlinePixelAt(depth);
#elif defined(OUTLINE_UNITS_OBJECT)
  pixels *= (length(cmVertex.world[0].xyz) + length(cmVertex.world[1].xyz) + length(cmVertex.world[2].xyz)) / (3.0 * outlinePixelAt(depth));
#else
#ifdef OUTLINE_UNITS_VIEWPORT
  pixels *= outlineViewportHeight;
#endif
#ifdef OUTLINE_MAX_DISTANCE
  pixels *= mix(min(outlineMaxDistance / depth, 1.0), 1.0, projection[3].w);
#endif
#endif

  float drawn = max(pixels, outlineMinPixels) * sign(pixels);
  float opacity = 1.0;
#ifdef OUTLINE_FADES_WHEN_THIN
  opacity = pixels / max(drawn, 1e-6);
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
  return vec2(drawn, opacity);
}
