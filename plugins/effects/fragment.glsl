#include "../../src/shading/fragment.glsl"
#include "../../src/shading/inputs.glsl"
#include "./cut.glsl"

float effectsGlow;
float effectsOpacity;

void effects_surface() {
  vec4 cut = effectsRead(vEffectsPlace.w, 2, effectsCut);
  float margin = effectsMargin(cut, cmSurface.position, effectsDissolveTexture().r);
  // The glow grows from nothing, so that it does not appear all at once.
  float width = min(cut.y, cut.x);
  effectsGlow = width > 0.0 ? clamp(1.0 - margin / width, 0.0, 1.0) : 0.0;
  effectsOpacity = effectsDraw.x > 0.0 ? effectsDraw.z * (1.0 - cut.w) : 1.0;
  if (effectsIsCut(cut, margin, cmPixel)) {
    cmDiscard();
  }
}

// The finished colour is the one thing that all lighting models, lines and strands have in common.
void effects_finish() {
  vec4 tint = effectsRead(vEffectsPlace.w, 1, effectsTint);
  vec4 flash = effectsRead(vEffectsPlace.w, 0, effectsFlash);
  float mask = max(effectsTintMask().r, 1.0 - tint.w);
  vec3 color = cmShading.color + cmShading.color * (tint.rgb - 1.0) * mask;
  color += (flash.rgb - color) * flash.w;
  // Dim where it begins and brightest at the hole, as an ember is.
  vec3 ember = effectsRead(vEffectsPlace.w, 4, effectsEdge).rgb * effectsGlow * effectsGlow;
  cmShading.color = color + (ember - color) * min(3.0 * effectsGlow, 1.0);
}
