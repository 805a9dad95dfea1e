#include "./width.vertex.glsl"
#include "./hull/hull.vertex.glsl"
#include "./edges/ribbon.vertex.glsl"
#include "./screen/region.vertex.glsl"
#include "./tint.glsl"
#include "./varyings.glsl"

#ifdef OUTLINE_IS_TINTED_BY_VERTEX
vec3 outlineVertexInk() {
  vec3 albedo = outlineAlbedoColor * outlineAlbedoTexture().rgb;
#ifdef VERTEXCOLOR
  albedo *= cmVertex.color.rgb;
#endif
  albedo *= cmInstanceColor.rgb;
  vec3 ink = outlineTint(albedo);
#ifdef OUTLINE_ENCODES_TINT
  ink = toGammaSpace(min(ink, 1.0));
#endif
  return ink;
}
#endif

void outline_deform() {
#ifdef OUTLINE_PASS_RIBBONS
  cmVertex.position += outlineShift;
#endif
}

void outline_displace() {
  float depth = max(abs(outlineDepthOf(cmVertex.worldPosition)), 1e-6);
  vec2 stroke = outlineStroke(depth);
#ifdef OUTLINE_IS_TINTED_BY_VERTEX
  vOutlineInk = outlineVertexInk();
#endif
#ifdef OUTLINE_PASS_REGIONS
  outlineWriteRegion();
#endif
#if defined(OUTLINE_PASS_FACING) || defined(OUTLINE_PASS_REGIONS)
  // These lines are filtered by the pixel, so they fade by being thin.
  vOutlineStroke = vec4(cmVertex.position * outlineNoiseScale, stroke.x * stroke.y);
#else
#ifdef OUTLINE_FADES_WHEN_THIN
  vOutlineCoverage = stroke.y;
#endif
#ifdef OUTLINE_IS_MASKED
  vOutlineWidth = stroke.x + 1.0 - outlineInflation;
#endif
#ifdef OUTLINE_PASS_HULL
  outlineInflate(stroke.x, outlinePixelAt(depth));
#else
  outlineAddPoint(stroke.x);
#endif
#ifdef OUTLINE_DEPTH_OFFSET
  // Along the view ray, so the line keeps its place on screen.
  cmVertex.worldPosition -= cmViewDirection(cmVertex.worldPosition) * outlineDepthOffset;
#endif
#endif
}
