#include "../../src/shading/keyLight.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

CmKeyLight eyeKey;
vec2 eyePlace; // On the cornea, in iris space.
float eyeFootprint;
mat3 eyeToIris;
vec3 eyeWetLight;

void eye_uv() {
  eyeKey = cmNoKeyLight();
  eyeWetLight = vec3(0.0);
#if defined(EYE_HAS_IRIS) && defined(EYE_ALBEDO)
  vec2 uv = eyeAlbedoUv();
  // Rounding finds the iris in whichever repeat of the texture the UVs lie.
  vec4 offsets = vec4(uv, uv) - eyeCenters;
  offsets -= floor(offsets + 0.5);
  eyePlace = mix(offsets.xy, offsets.zw, step(length(offsets.zw), length(offsets.xy))) / eyeRadii;
  vec2 dx = dFdx(uv) / eyeRadii;
  vec2 dy = dFdy(uv) / eyeRadii;
  eyeFootprint = max(length(dx), length(dy));
  eyeToIris = eyeFrame(cmSurface.geometricNormal, dFdx(cmSurface.position), dFdy(cmSurface.position), dx, dy);

  vec2 at = eyeRefract(eyePlace, (eyeToIris * cmSurface.toEye).xy, eyeIrisDepth, eyeIndexOfRefraction);
  at = eyeDilate(at, eyePupilRadius, min(eyePupilRadius * eyePupilScale, 0.95));
  cmSurface.uvOffset += (at - eyePlace) * eyeRadii;
#endif
}

void eye_light() {
  eyeKey = cmAddKeyLight(eyeKey, cmLight);
#if defined(EYE_WETNESS) && defined(EYE_HAS_IRIS) && defined(EYE_ALBEDO)
  // The cornea is more curved than the eyeball, by about a third of a radian at its edge.
  vec2 bulge = 0.35 * eyePlace * (1.0 - smoothstep(0.9, 1.2, length(eyePlace)));
  vec3 normal = normalize(cmSurface.geometricNormal + vec3(bulge, 0.0) * eyeToIris);
  // The lobe widens to cover a pixel, or a distant eye would sparkle.
  float lobe = eyeWetLobe(normal, cmLight.direction, cmSurface.toEye, clamp(0.35 * eyeFootprint, 0.04, 1.0));
  eyeWetLight += cmLight.color * (lobe * cmLight.shadow * eyeWetness);
#endif
}

void eye_finish() {
#if defined(EYE_HAS_IRIS) && defined(EYE_ALBEDO)
#ifdef EYE_LID_SHADOW
  // From the world's up, since an iris does not say which way it is turned.
  vec3 up = cmNormalize(vec3((eyeToIris * vec3(0.0, 1.0, 0.0)).xy, 0.0));
  cmShading.color *= 1.0 - eyeLidShadow * eyeUnderLids(eyePlace, up.xy);
#endif
  cmShading.color += eyeWetLight;
  CmKeyLight key = cmResolveKeyLight(eyeKey);
  // The spot lies toward the light as the viewer sees it, and never leaves the iris: an eye without one looks dead.
  vec3 across = key.direction - cmSurface.toEye * dot(key.direction, cmSurface.toEye) + vec3(0.0, 0.3, 0.0);
  vec2 toward = (eyeToIris * across).xy;
  vec2 spot = 0.5 * toward / max(length(toward), 0.8);
  float width = max(1.5 * eyeFootprint, 2.0 * eyeCatchLightSize * eyeCatchLightSoftness);
  float amount = cmEdge(eyeCatchLightSize - distance(eyePlace, spot), width) * min(2.0 * eyeCatchLightSize / max(width, 1e-6), 1.0);
  vec3 color = eyeCatchLightColor;
#ifndef UNLIT
  color *= key.color;
#endif
  // Far away, or where UVs jump, one pixel spans the whole iris.
  cmShading.color += color * amount * step(length(eyePlace), 1.5);
#endif
}
