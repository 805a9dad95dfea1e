// Carries the attributes of strandData.ts to the pixels. Vectors are in the mesh's rest space.
#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "./shading/mass.glsl"
#include "./varyings.glsl"

#ifndef HAIR_IS_STRAND_SUPPLIED
attribute vec4 hairU; // The change of position with u, and u from 0 to 1 over the card.
attribute vec4 hairV;
attribute vec4 hairFlow; // The direction found in UV space, short if frizzy; root to tip from 0 to 1; the distance across.
attribute vec4 hairHead; // The way to the head's centre in head radii, and the radius, or 0 if there is no head.
#endif

vec3 hairToWorld(vec3 direction) {
  return (cmVertex.world * vec4(direction, 0.0)).xyz;
}

// A deformed mesh leaves its directions in rest space, for the fragment stage to carry over.
vec3 hairCarry(vec3 direction) {
  vec3 carried = direction;
#ifndef HAIR_IS_DEFORMED
  carried = hairToWorld(direction);
#endif
  return carried;
}

void hair_displace() {
#ifndef HAIR_IS_STRAND_SUPPLIED
  vec4 flow = hairFlow;
#if defined(HAIR_STRAND_DIRECTION) && defined(UV1)
  vec2 given = normalize(hairStrandDirection);
  float along = 0.5 + dot(vec2(hairU.w, hairV.w) - 0.5, given) / (abs(given.x) + abs(given.y));
  flow = vec4(given, along, cmVertex.uv.x * given.y - cmVertex.uv.y * given.x);
#endif
#ifdef HAIR_FLOW_TEXTURE
  vHairStrand = vec4(hairCarry(hairV.xyz), flow.z);
  vHairSide = hairCarry(hairU.xyz);
  // The noise would run straight through the combed curves.
  flow.w = 0.0;
#else
  vHairStrand = vec4(cmNormalize(hairCarry(hairU.xyz * flow.x + hairV.xyz * flow.y)) * length(flow.xy), flow.z);
#endif
#ifdef HAIR_PAINTED_HIGHLIGHT_TEXTURE
  vHairFlow = flow.xy;
#endif
#ifdef HAIR_IS_DEFORMED
  vHairRest = -hairHead.xyz;
#endif

  vec3 toHead = cmNormalize(hairToWorld(hairHead.xyz));
  vHairHead = vec4(toHead * (max(length(hairHead.xyz), 1.0) * sign(hairHead.w)), flow.w);
#ifdef SHADOWS
  // A shadow map takes hair for a solid, though light reaches a finger's width into it. Looking the shadow up that
  // far out lets the outer layers glow and keeps cards from printing on each other, while other things still shade it.
  vec3 normal = cmWorldNormal(cmVertex.normal);
  vec3 outward = hairMassNormal(vHairHead.xyz, normal * clamp(-4.0 * dot(normal, toHead), -1.0, 1.0), 1.0);
  cmShadowStep += outward * (0.12 * length(hairToWorld(vec3(0.57735))) * hairHead.w * hairMultipleScattering);
#endif
#endif
}
