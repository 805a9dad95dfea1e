#include "../cut.glsl"
#include "./varyings.glsl"

// The rows of the dissolve texture's UV matrix.
uniform vec4 effectsDissolveTextureU;
uniform vec4 effectsDissolveTextureV;

bool effectsPassDiscards(vec2 pixel) {
  vec4 at = vec4(vEffectsUv, 1.0, 0.0);
  float texel = effectsDissolveTextureAt(vec2(dot(at, effectsDissolveTextureU), dot(at, effectsDissolveTextureV))).r;
  vec4 cut = effectsRead(vEffectsPlace.w, 2, effectsCut);
  return effectsIsCut(cut, effectsMargin(cut, vEffectsWorld, texel), pixel);
}
