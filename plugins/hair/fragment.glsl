#include "./shading/lobes.glsl"
#include "./shading/toon.glsl"

vec3 hairSum;
// For `toon`: the strongest light, and the tones weighted toward it with the sum of the weights.
vec3 hairPeak;
vec4 hairKeyTone;

void hair_surface() {
  hairShapeFibre();
  hairCover();
  // Additions, such as a rim, see the colour that the hair really has.
  cmSurface.albedo = hairSurface.color;
  hairSum = vec3(0.0);
  hairPeak = vec3(0.0);
  hairKeyTone = vec4(0.0);
}

vec3 hairTameLight(vec3 light) {
#ifdef HAIR_LIGHT_COLOR_INFLUENCE
  light = mix(vec3(cmLuminance(light)), light, hairLightColorInfluence);
#endif
  return light;
}

void hair_light() {
#ifdef HAIR_MODEL_TOON
  vec3 light = hairTameLight(cmLight.color) / PI;
  vec3 tone = hairToonTone();
  hairSum = max(hairSum, tone * light);
  hairPeak = max(hairPeak, light);
  hairKeyTone += vec4(tone, 1.0) * dot(light, light);
#else
  hairSum += hairDirectLight();
#endif
}

// Ambient light takes the key light's tones, so that there is one ring. Where direct light is weak, it becomes the key.
vec3 hairToonAmbient() {
  CmAmbient ambient = cmAmbient();
  float keyed = min(4.0 * cmLuminance(hairPeak) / max(cmLuminance(ambient.mean + ambient.swing), 1e-6), 1.0);
  // Leaning toward the eye keeps light from straight above from putting the ring on the crown.
  vec3 direction = cmNormalize(ambient.direction + 0.7 * cmSurface.toEye);
  cmLight = CmLight(direction, ambient.mean, dot(cmSurface.normal, direction), 1.0, false);
  vec3 tone = mix(hairToonTone(), hairKeyTone.rgb / max(hairKeyTone.w, 1e-30), keyed);
  vec3 light = hairTameLight(ambient.mean + ambient.swing * (1.0 - keyed));
  hairPeak += light;
  return tone * light;
}

void hair_compose() {
  float occlusion = hairOcclusionTexture().r;
#ifdef CM_AMBIENT
#ifdef HAIR_MODEL_TOON
  cmShading.ambient = hairToonAmbient() * occlusion;
#else
  cmShading.ambient = hairEnvironmentLight() * occlusion;
#endif
#endif
#if defined(HAIR_MODEL_TOON) && defined(HAIR_PAINTED_HIGHLIGHT_TEXTURE)
  hairSum += hairPaintedHighlight() * hairPeak;
#endif
  cmShading.diffuse = hairSum * occlusion;
#if defined(HAIR_MODEL_TOON) && defined(HAIR_MAX_BRIGHTNESS)
  float dimming = min(hairMaxBrightness / max(cmMax(hairPeak), 1e-6), 1.0);
  cmShading.diffuse *= dimming;
  cmShading.ambient *= dimming;
#endif
}
