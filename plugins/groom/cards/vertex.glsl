#include "../../../src/shading/vertex.glsl"
#include "./varyings.glsl"

extern vec2 uv2 = vertexInputs.uv2;
extern vec3 hairShadowLift;

void cards_displace() {
  // See packDepth in cardMesh.ts.
  vec4 shifted = floor(uv2.x / vec4(1.0, 64.0, 4096.0, 262144.0));
  vec4 depth = (shifted - 64.0 * vec4(shifted.yzw, 0.0)) / 31.0 - 1.0;
  vec3 inward = depth.xyz;
  vec3 inWorld = (cmVertex.world * vec4(inward, 0.0)).xyz;
  vCardsHidden = vec4(cmNormalize(inWorld) * length(inward), depth.w);
#if defined(HAIR) && defined(SHADOWS)
  // As for strands, the shadow map is read outside the hair.
  hairShadowLift = inWorld * (-uv2.y / (length(inward) + 0.1));
#endif
}
