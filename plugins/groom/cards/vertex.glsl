#include "../../../src/shading/vertex.glsl"
#include "./varyings.glsl"

extern vec2 uv2 = vertexInputs.uv2;
extern vec2 uv3 = vertexInputs.uv3;
extern vec2 uv4 = vertexInputs.uv4;
extern vec3 hairShadowLift;

void cards_displace() {
  vec3 inward = vec3(uv2, uv3.x);
  vec3 inWorld = (cmVertex.world * vec4(inward, 0.0)).xyz;
  vCardsHidden = vec4(cmNormalize(inWorld) * length(inward), uv3.y);
#if defined(HAIR) && defined(SHADOWS)
  // As for strands, the shadow map is read outside the hair.
  hairShadowLift = inWorld * (-uv4.x / (length(inward) + 0.1));
#endif
}
