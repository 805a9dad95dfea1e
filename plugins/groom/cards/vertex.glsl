#include "../../../src/shading/vertex.glsl"
#include "../../../src/shading/inputs.vertex.glsl"
#include "../../../src/shading/vertexTable.vertex.glsl"
#include "../../hair/bend.vertex.glsl"
#include "./varyings.glsl"

void cards_deform() {
#ifdef CARDS_ROOT_SHIFTS
  cmVertex.position += cardsRootShiftsLod(cmTablePlace(cardsRootShiftsShape, cmVertexIndex, 0), 0.0).xyz;
#endif
}

void cards_displace() {
  // See packDepth in cardMesh.ts.
  vec4 shifted = floor(cmVertex.uvB.x / vec4(1.0, 64.0, 4096.0, 262144.0));
  vec4 depth = (shifted - 64.0 * vec4(shifted.yzw, 0.0)) / 31.0 - 1.0;
  vec3 inward = hairTurned(depth.xyz);
  vec3 inWorld = (cmVertex.world * vec4(inward, 0.0)).xyz;
  vCardsHidden = vec4(cmNormalize(inWorld) * length(inward), depth.w);
#if defined(HAIR) && defined(SHADOWS)
  // As for strands, the shadow map is read outside the hair.
  cmShadowStep = inWorld * (-cmVertex.uvB.y / (length(inward) + 0.1));
#endif
}
