#include "../rows.glsl"
#include "./varyings.glsl"

void effectsPassVertex(vec3 local, vec3 placed, vec2 mapped, float row) {
  vEffectsPlace = vec4(local, row);
  vEffectsWorld = placed;
  vEffectsUv = mapped;
}
