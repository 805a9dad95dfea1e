#include "../../src/shading/keyLight.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

CmKeyLight eyeKey;
vec2 eyePlace; // On the cornea, in iris space.
float eyeFootprint;
mat3 eyeToIris;

void eye_uv() {
  eyeKey = cmNoKeyLight();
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
}

void eye_finish() {
#if defined(EYE_HAS_IRIS) && defined(EYE_ALBEDO)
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
