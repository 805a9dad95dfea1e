#include "../../src/shading/fragment.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"
#include "./varyings.glsl"

float faceWeight;
float faceNoseLight;
float faceCeiling; // The most N.L that an overhang gets.
vec3 faceUpward;
vec2 faceThresholds; // For light from the head's +x and from its -x.

#ifdef FACE_SHADOW_TEXTURE
vec2 faceReadThresholds() {
  vec2 at = vec2(0.0);
#ifdef FACE_PAINTED
  // Measuring u from the midline serves UVs that run either way, and halves that share theirs.
  at = facePaintedUv();
  at.x = 0.5 + abs(at.x - 0.5) * sign(vFacePlace.x) * faceLandmarks.z;
#else
  at = faceWrap(vFacePlace);
#endif
  return PI * vec2(faceShadowTextureLod(at, 0.0).r, faceShadowTextureLod(vec2(1.0 - at.x, at.y), 0.0).r);
}
#endif

#ifdef FACE_NOSE_LIGHT_COLOR
float faceReadNoseLight() {
  float turn = dot(cmSurface.toEye, vFaceSide.xyz) / sin(faceNoseLightAngle);
  float shape = faceNoseLightTexture().r;
#ifndef FACE_NOSE_LIGHT_TEXTURE
  float inside = faceNoseTriangle(vec2(vFacePlace.x * sign(turn), vFacePlace.y - faceLandmarks.y));
  shape = cmEdge(inside, length(fwidth(vFacePlace.xy))) * step(0.0, vFacePlace.z);
#endif
  return shape * smoothstep(0.2, 1.0, abs(turn));
}
#endif

void face_surface() {
  faceWeight = vFaceNormal.w * faceMaskTexture().r;
#ifdef FACE_NEEDS_FRAME
  faceUpward = cross(vFaceForward, vFaceSide.xyz) * vFaceSide.w;
#endif
#ifdef FACE_FEATURE_SHADE
  // The chin overhangs too, but its shade belongs on the neck.
  float feature = faceFeatureShade * faceWeight * smoothstep(0.15, 0.5, vFacePlace.y - faceLandmarks.x);
  faceCeiling = 1.0 + 4.0 * feature * min(dot(cmSurface.normal, faceUpward) - 0.1, 0.0);
  // The deepest overhangs are painted in, as a lid's or a lip's line is, so that they still show in the shade.
  cmSurface.albedo *= mix(faceFeatureColor, vec3(1.0), cmEdge(faceCeiling + 0.05, max(1.5 * fwidth(faceCeiling), 0.3)));
#endif
  cmSurface.normal = cmNormalize(mix(cmSurface.normal, vFaceNormal.xyz, faceWeight * faceRoundness));
#ifdef FACE_SHADOW_TEXTURE
  faceThresholds = faceReadThresholds();
#endif
#ifdef FACE_NOSE_LIGHT_COLOR
  faceNoseLight = faceReadNoseLight() * faceWeight;
  cmSurface.albedo *= mix(vec3(1.0), faceNoseLightColor, faceNoseLight);
#endif
}

void face_adjustLight() {
#ifdef FACE_NEEDS_FRAME
  vec3 toLight = vec3(dot(cmLight.direction, vFaceSide.xyz), dot(cmLight.direction, faceUpward), dot(cmLight.direction, vFaceForward));
#endif
#ifdef FACE_SHADOW_TEXTURE
  float level = max(length(toLight.xz), 1e-6);
  // The two sides cross-fade within three degrees of the midline, so that nothing pops.
  float threshold = mix(faceThresholds.y, faceThresholds.x, cmEdge(toLight.x, 0.1 * level));
  float mapped = faceThresholdFacing(threshold, acos(clamp(toLight.z / level, -1.0, 1.0)));
  // An azimuth says nothing about a light overhead, or about the crown.
  float share = smoothstep(0.1, 0.5, level) * (1.0 - smoothstep(0.7, 1.3, vFacePlace.y));
  cmLight.facing = mix(cmLight.facing, mapped, share * faceWeight);
#endif
#ifdef FACE_FEATURE_SHADE
  cmLight.facing = min(cmLight.facing, faceCeiling);
#endif
#ifdef FACE_NOSE_LIGHT_COLOR
  cmLight.facing = min(cmLight.facing + 0.6 * faceNoseLight, 1.0);
#endif
#ifdef FACE_FRINGE_TEXTURE
  // The shadow always falls somewhat below the hair, as it is drawn, even under a low light.
  vec3 toHair = vec3(0.7 * toLight.x, 0.75 + 0.5 * toLight.y, 0.0) * faceFringeDistance;
  cmLight.facing = min(cmLight.facing, 1.0 - 1.3 * faceWeight * faceFringeTextureLod(faceWrap(vFacePlace + toHair), 0.0).r);
#endif
}
