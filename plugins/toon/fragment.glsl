#include "../../src/shading/ambient.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

// What all lights share at this pixel.
struct ToonSurface {
  vec3 shade;
  vec3 secondShade;
  float shift;
  float softness;
  float rampRow;
  vec4 control;
};

// The lights so far. Sums and maxima keep the result independent of their order.
struct ToonLights {
  vec3 sum;
  vec3 strongest;
  vec3 peak; // The strongest light, before any band.
  vec3 total; // All lights, before any band.
  vec3 highlight;
  vec4 keyTone; // The tones weighted toward the strongest light, and the sum of the weights.
};

#ifdef TOON_VERTEX_SHIFT
varying float vToonShift;
#endif

ToonSurface toonSurface;
ToonLights toonLights;
vec4 toonKeyTerms; // For the debug views: N.L, shadow and band, weighted like keyTone.

void toon_surface() {
#if defined(TOON_NORMAL_DETAIL) && !defined(FACE)
  cmSurface.normal = cmNormalize(mix(cmSurface.geometricNormal, cmSurface.normal, toonNormalDetail));
#endif
#ifdef TOON_ALBEDO_LIFT
  cmSurface.albedo = toonLift(cmSurface.albedo, toonAlbedoLift);
#endif
#ifdef TOON_DARK_LIFT
  cmSurface.albedo = toonLiftDarks(cmSurface.albedo, toonDarkLift);
#endif
  vec3 shade = toonDeepen(cmSurface.albedo, toonShadeSaturation);
#ifdef TOON_SHADE_TEXTURE
  shade = toonShadeTexture().rgb;
#endif
  toonSurface = ToonSurface(shade * toonShadeColor, shade * toonSecondShadeColor, 0.0, toonSoftness, toonRampRowTexture().r, toonControlTexture());
#ifdef TOON_CONTROL_TEXTURE
  toonSurface.shift += (2.0 * toonSurface.control.g - 1.0) * toonShiftStrength;
#endif
#ifdef TOON_VERTEX_SHIFT
  toonSurface.shift += vToonShift;
#endif
#ifdef TOON_SHIFT_TEXTURE
  toonSurface.shift += (2.0 * toonShiftTexture().r - 1.0) * toonShiftStrength;
#endif
#ifdef TOON_BRUSH_TEXTURE
  toonSurface.shift += (2.0 * toonBrushTexture().r - 1.0) * toonBrushStrength;
#endif
#ifdef TOON_PBR_BLEND
  toonSurface.softness = mix(toonSoftness, 1.0, toonPbrBlend);
#endif
  toonLights = ToonLights(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec4(0.0));
  toonKeyTerms = vec4(0.0);
}

void toon_aimLight() {
#ifdef TOON_LIGHT_DIRECTION
  cmLight.direction = cmNormalize(toonLightDirection);
#endif
}

// The surface colour under cmLight, and in w how lit it is.
vec4 toonTone() {
  float facing = cmLight.facing + toonSurface.shift;
  float steps = toonLayout.z;
  float position = (facing * toonLayout.x + toonLayout.y) * steps;
  float lit = toonBand(position, steps, toonSurface.softness, cmLightFootprint(position)) * toonLayout.w;
#ifdef SHADOWS
  float open = (cmLight.shadow - cmShadowFloor) / max(1.0 - cmShadowFloor, 1e-4);
  lit *= mix(toonShadowEdge(open, toonSurface.softness, cmLightFootprint(open)), 1.0, cmShadowFloor);
#endif
  vec3 tone = toonSurface.shade;
#ifdef TOON_RAMP_TEXTURE
  float halfLambert = min(0.5 + 0.5 * facing, cmLight.shadow);
  tone = cmSurface.albedo * toonRampTexture(vec2(halfLambert, toonSurface.rampRow)).rgb;
#else
#ifdef TOON_SECOND_SHADE_COLOR
  // Unshadowed, since a closed mesh shadows the whole of its own back.
  float width = max(1.5 * cmLightFootprint(facing), toonSurface.softness);
  tone = mix(toonSurface.secondShade, tone, cmEdge(facing - toonSecondThreshold, width));
#endif
  tone = mix(tone, cmSurface.albedo, lit);
#endif
  return vec4(tone, lit);
}

vec3 toonTint(vec3 light) {
#ifdef TOON_LIGHT_COLOR_INFLUENCE
  light = mix(vec3(cmLuminance(light)), light, toonLightColorInfluence);
#endif
  return light;
}

void toonAddHighlight(vec3 light) {
#ifdef TOON_HIGHLIGHT_COLOR
  // The chord between unit vectors grows evenly with their angle, where N.H would be flat.
  float spread = distance(cmSurface.normal, cmNormalize(cmLight.direction + cmSurface.toEye));
  float radius = 2.0 * sin(0.25 * PI * toonHighlightSize * toonSurface.control.b);
  float amount = toonHighlight(spread, radius, toonHighlightSoftness, cmLightFootprint(spread));
  toonLights.highlight = max(toonLights.highlight, light * amount);
#endif
}

void toon_light() {
  vec3 light = toonTint(cmLight.color) * (1.0 / PI);
  vec4 tone = toonTone();
  float weight = dot(light, light);
  toonLights.sum += light * tone.rgb;
  toonLights.strongest = max(toonLights.strongest, light * tone.rgb);
  toonLights.peak = max(toonLights.peak, light);
  toonLights.total += light;
  toonLights.keyTone += vec4(tone.rgb, 1.0) * weight;
  toonAddHighlight(light * tone.w);
#ifndef TOON_DEBUG_VIEW_NONE
  toonKeyTerms += vec4(cmLight.facing, cmLight.shadow, tone.w, 1.0) * weight;
#endif
}

// Ambient light takes the key light's bands, so that there is one terminator. As direct light fades it takes over
// as the key, from its own strongest direction. Returns the shaded colour and, in w, its level on the lit side.
vec4 toonAmbient() {
  CmAmbient ambient = cmAmbient();
  vec3 mean = toonTint(ambient.mean);
  vec3 swing = toonTint(ambient.swing);
  float direct = cmLuminance(toonLights.peak);
  // Direct light is the key from a quarter of the ambient's strength up.
  float keyed = min(4.0 * direct / max(cmLuminance(mean + swing), 1e-6), 1.0);
  // Direct light first replaces the swing and only then adds, so a new light never darkens the lit side.
  swing *= max(1.0 - direct / max(cmLuminance(swing), 1e-6), 0.0);

#ifdef TOON_ENVIRONMENT_LEAN
  ambient.direction = cmNormalize(ambient.direction + cmSurface.toEye * toonEnvironmentLean);
#endif
  cmLight = CmLight(ambient.direction, mean, 0.0, 1.0, false);
  cmPrepareLight();
  vec4 keyTone = toonLights.keyTone / max(toonLights.keyTone.w, 1e-30);
  vec4 ownTone = toonTone();
#ifndef TOON_DEBUG_VIEW_NONE
  toonKeyTerms = mix(vec4(cmLight.facing, 1.0, ownTone.w, 1.0), toonKeyTerms / max(toonKeyTerms.w, 1e-30), keyed);
#endif
  toonAddHighlight((mean + swing) * ownTone.w * (1.0 - keyed) * toonEnvironmentDirectionality);
  vec3 banded = mix(ownTone.rgb, keyTone.rgb, keyed) * (mean + swing * mix(ownTone.w, 1.0, keyed));
  return vec4(
    mix(cmSurface.albedo * mean, banded, toonEnvironmentDirectionality),
    cmMax(mean + swing * toonEnvironmentDirectionality)
  );
}

void toon_compose() {
  vec4 ambient = vec4(0.0);
#ifdef CM_AMBIENT
  ambient = toonAmbient();
#endif
  cmShading.ambient = ambient.rgb;
  cmShading.diffuse = mix(toonLights.strongest, toonLights.sum, toonSecondaryLights);
#ifdef TOON_HIGHLIGHT_COLOR
  cmShading.specular = toonLights.highlight * toonHighlightColor * toonHighlightTexture().rgb * toonSurface.control.r;
#endif
#ifdef TOON_PBR_BLEND
  vec3 nonMetal = cmShading.diffuseAlbedo / max(cmSurface.albedo, 1e-5);
  cmShading.diffuse *= mix(vec3(1.0), nonMetal, toonPbrBlend);
  cmShading.ambient = mix(cmShading.ambient, cmShading.diffuseAlbedo * cmAmbientLight(cmSurface.normal), toonPbrBlend);
  cmShading.stockSpecular = toonPbrBlend;
#endif
#ifdef TOON_MAX_BRIGHTNESS
  // One factor for all bands: clamping the result would merge them.
  float brightness = cmMax(mix(toonLights.peak, toonLights.total, toonSecondaryLights)) + ambient.w;
  float dimming = min(toonMaxBrightness / max(brightness, 1e-6), 1.0);
  cmShading.diffuse *= dimming;
  cmShading.ambient *= dimming;
  cmShading.specular *= dimming;
#endif
}

// Motomura 2015, "GuiltyGearXrd's Art Style": lines that run along the texture's axes have no stairs. Cutting the
// filtered value at one half also takes away the blur of magnification.
void toon_finish() {
#if defined(TOON_LINE_TEXTURE) || defined(TOON_CONTROL_TEXTURE)
  float line = min(toonLineTexture().r, toonSurface.control.a);
  cmShading.color *= mix(toonLineColor, vec3(1.0), cmEdge(line - 0.5, 1.5 * fwidth(line)));
#endif
#if defined(TOON_DEBUG_VIEW_ALBEDO)
  cmShading.color = cmSurface.albedo;
#elif defined(TOON_DEBUG_VIEW_SHADE)
  cmShading.color = toonSurface.shade;
#elif defined(TOON_DEBUG_VIEW_DIRECT)
  cmShading.color = cmShading.diffuse;
#elif defined(TOON_DEBUG_VIEW_AMBIENT)
  cmShading.color = cmShading.ambient;
#elif defined(TOON_DEBUG_VIEW_HIGHLIGHT)
  cmShading.color = cmShading.specular;
#endif
}

// These terms are numbers and not light, so they skip exposure and gamma.
void toon_output() {
#ifndef TOON_DEBUG_VIEW_NONE
  vec3 terms = toonKeyTerms.xyz / max(toonKeyTerms.w, 1e-30);
#if defined(TOON_DEBUG_VIEW_NORMAL)
  cmShading.color = 0.5 + 0.5 * cmSurface.normal;
#elif defined(TOON_DEBUG_VIEW_FACING)
  cmShading.color = vec3(0.5 + 0.5 * terms.x);
#elif defined(TOON_DEBUG_VIEW_SHIFT)
  cmShading.color = vec3(0.5 + 0.5 * toonSurface.shift);
#elif defined(TOON_DEBUG_VIEW_SHADOW)
  cmShading.color = vec3(terms.y);
#elif defined(TOON_DEBUG_VIEW_BAND)
  cmShading.color = vec3(terms.z);
#endif
#endif
}
