// The inverted hull (Raskar and Cohen 1999, "Image Precision Silhouette Edges", with vertices moved along normals).
#include "../../../src/shading/vertex.glsl"
#include "../../../src/shading/inputs.vertex.glsl"
#include "../../../src/shading/vertexTable.vertex.glsl"
#include "../hand.glsl"

#ifdef OUTLINE_PASS_HULL
// How much perspective magnifies a sideways step, relative to the same step at the centre of the screen.
float outlineStretch(vec3 viewPosition, vec3 viewStep) {
  vec3 ray = cmNormalize(viewPosition);
  vec3 across = cmNormalize(viewStep - ray * dot(viewStep, ray));
  return max(length(across.xy - ray.xy * across.z / max(abs(ray.z), 0.2) * sign(ray.z)), 1.0);
}

void outlineInflate(float pixels, float pixelSize) {
  // See inflation.ts. A direction is longer than 1 at a crease, so that the faces there move by one unit.
  vec4 stored = vec4(0.0);
#ifdef OUTLINE_DIRECTIONS
  stored = outlineDirectionsLod(cmTablePlace(outlineDirectionsShape, cmVertexIndex, 0), 0.0);
#endif
  float mitre = length(stored.xyz);
  vec3 direction = cmWorldNormal(mitre > 0.0 ? stored.xyz : cmVertex.normal) * (mitre > 0.0 ? mitre : 1.0);
  float reach = outlineRoughened(pixels, cmVertex.position * outlineNoiseScale) * pixelSize;
#if defined(OUTLINE_UNITS_PIXELS) || defined(OUTLINE_UNITS_VIEWPORT)
  reach /= mix(outlineStretch((view * vec4(cmVertex.worldPosition, 1.0)).xyz, (view * vec4(direction, 0.0)).xyz), 1.0, projection[3].w);
#endif
  cmVertex.worldPosition += direction * (reach * outlineInflation);
  // The triangles of a piece that is left out shrink to one point.
  cmVertex.worldPosition *= 1.0 - stored.w;
}
#endif
