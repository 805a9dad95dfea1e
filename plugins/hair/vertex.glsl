// Carries the table of strandData.ts to the pixels. Vectors are in the mesh's rest space.
#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "../../src/shading/vertexTable.vertex.glsl"
#include "./bend.vertex.glsl"
#include "./shading/mass.glsl"
#include "./varyings.glsl"

vec4 hairTexel(int slot) {
  return hairStrandsLod(cmTablePlace(hairStrandsShape, cmVertexIndex, slot), 0.0);
}

vec3 hairToWorld(vec3 direction) {
  return (cmVertex.world * vec4(direction, 0.0)).xyz;
}

// A deformed mesh leaves its directions in rest space, for the fragment stage to carry over.
vec3 hairCarry(vec3 direction) {
  vec3 carried = direction;
#ifndef HAIR_IS_DEFORMED
  carried = hairToWorld(hairTurned(direction));
#endif
  return carried;
}

void hair_displace() {
#ifndef HAIR_IS_STRAND_SUPPLIED
  vec4 alongU = hairTexel(0); // The change of position with u, and u from 0 to 1 over the card.
  vec4 alongV = hairTexel(1);
  // The direction found in UV space, short if frizzy; root to tip from 0 to 1; the distance across.
  vec4 flow = hairTexel(2);
#if defined(HAIR_STRAND_DIRECTION) && defined(UV1)
  vec2 given = normalize(hairStrandDirection);
  float along = 0.5 + dot(vec2(alongU.w, alongV.w) - 0.5, given) / (abs(given.x) + abs(given.y));
  flow = vec4(given, along, cmVertex.uv.x * given.y - cmVertex.uv.y * given.x);
#endif
#ifdef HAIR_FLOW_TEXTURE
  vHairStrand = vec4(hairCarry(alongV.xyz), flow.z);
  vHairSide = hairCarry(alongU.xyz);
  // The noise would run straight through the combed curves.
  flow.w = 0.0;
#else
  vHairStrand = vec4(cmNormalize(hairCarry(alongU.xyz * flow.x + alongV.xyz * flow.y)) * length(flow.xy), flow.z);
#endif
#ifdef HAIR_PAINTED_HIGHLIGHT_TEXTURE
  vHairFlow = flow.xy;
#endif
#ifdef HAIR_IS_DEFORMED
  vHairRest = -hairTexel(3).xyz;
#endif

  // In head radii. Without a head the radius is 0, and so is the result.
  vec3 way = (hairHead.xyz - cmRestPosition - hairShift) * (sign(hairHead.w) / max(hairHead.w, 1e-30));
  vec3 toHead = cmNormalize(hairToWorld(way));
  vHairHead = vec4(toHead * max(length(way), 1.0), flow.w);
#ifdef SHADOWS
  // A shadow map takes hair for a solid, though light reaches a finger's width into it. Looking the shadow up that
  // far out lets the outer layers glow and keeps cards from printing on each other, while other things still shade it.
  vec3 normal = cmWorldNormal(cmVertex.normal);
  vec3 outward = hairMassNormal(vHairHead.xyz, normal * clamp(-4.0 * dot(normal, toHead), -1.0, 1.0), 1.0);
  cmShadowStep += outward * (0.12 * length(hairToWorld(vec3(0.57735))) * hairHead.w * hairMultipleScattering);
#endif
#endif
}
