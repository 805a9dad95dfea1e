#include "../../src/shading/keyLight.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

CmKeyLight rimKey;
vec3 rimTerms; // For the debug views.

void rim_surface() {
  rimKey = cmNoKeyLight();
}

void rim_light() {
  rimKey = cmAddKeyLight(rimKey, cmLight);
}

// How much of the rim this part of the surface gets.
float rimSideWeight(CmKeyLight key) {
  vec3 normal = cmSurface.normal;
  // Full from N.L = 0.5 on, so that the rim tapers toward the terminator instead of stopping at it.
  float facing = 2.0 * dot(normal, key.direction);
  float weight = 1.0;
#if defined(RIM_SIDE_LIT)
  weight = clamp(facing, 0.0, 1.0) * key.shadow;
#elif defined(RIM_SIDE_SHADED)
  weight = clamp(-facing, 0.0, 1.0);
#elif defined(RIM_SIDE_UP)
  weight = max(normal.y, 0.0);
#elif defined(RIM_SIDE_BACKLIGHT)
  float angle = rimBacklightAngle;
#ifndef CM_RIGHT_HANDED
  angle = -angle;
#endif
  weight = max(dot(normal, rimBacklight(key.direction, cmSurface.toEye, angle)), 0.0);
#endif
  return weight;
}

#ifdef RIM_DEPTH
// 1 where something within `width` pixels lies far behind. Eight directions keep the width even within 8 percent,
// on flat faces too, whose normals do not point to their edges.
float rimDepthEdge(float fresnel) {
  vec4 clip = rimToClip * (view * vec4(cmSurface.position, 1.0));
  vec2 at = 0.5 + 0.5 * clip.xy / clip.w;
  float own = rimDepthLod(at, 0.0).r;
  float nearest = own;
  float furthest = 0.0;
  for (int index = 0; index < 8; index++) {
    float angle = float(index) * (0.25 * PI);
    float depth = rimDepthLod(at + rimReach.xy * vec2(cos(angle), sin(angle)), 0.0).r;
    nearest = min(nearest, depth);
    furthest = max(furthest, depth);
  }
  vec3 gaps = (vec3(furthest, own, nearest) * rimDecode.x + rimDecode.y - clip.z) * rimReach.z;
  float width = 2.0 * rimReach.y * clip.w * rimReach.w;
  vec3 isBehind = step(vec3(rimDepthGap * width), gaps);
  float edge = isBehind.x * sign(width);
  // A surface that the map does not hold would be all edge: a blended one, or one whose depth shader is still compiling.
#ifdef ALPHABLEND
  edge = mix(edge, fresnel, edge * isBehind.y);
#else
  edge *= 1.0 - isBehind.z;
#endif
  return edge;
}
#endif

void rim_finish() {
  CmKeyLight key = cmResolveKeyLight(rimKey);
  // A one-sided surface seen from behind has N.V below 0, and must not be all rim.
  float NoV = dot(cmSurface.normal, cmSurface.toEye);
  if (dot(cmSurface.geometricNormal, cmSurface.toEye) < 0.0) {
    NoV = abs(NoV);
  }
  float fresnel = rimFresnel(NoV, rimPower);
#ifdef RIM_DEPTH
  fresnel = rimDepthEdge(fresnel);
#endif
  float side = rimSideWeight(key);
  float amount = rimSharpen(fresnel * side, rimThreshold, rimSoftness, fwidth(fresnel * side)) * rimIntensity * rimMaskTexture().r;
#ifdef RIM_SKIPS_FLAT_FACES
  // The normal of a ball with a radius of 5,000 pixels turns by 2e-4 a pixel.
  amount *= smoothstep(1e-4, 3e-4, length(fwidth(cmSurface.geometricNormal)));
#endif
  rimTerms = vec3(fresnel, side, amount);

  vec3 color = rimColor;
#ifdef RIM_BLEND_MODE_MULTIPLY
  cmShading.color *= mix(vec3(1.0), color, min(amount, 1.0));
#else
#ifdef RIM_ALBEDO_TINT
  // The root keeps some rim on dark colours.
  color *= mix(vec3(1.0), sqrt(max(cmSurface.albedo, 0.0)), rimAlbedoTint);
#endif
#ifndef UNLIT
  color *= mix(vec3(1.0), key.color, rimLightInfluence);
#endif
#ifdef RIM_BLEND_MODE_MIX
  cmShading.color = mix(cmShading.color, color, min(amount, 1.0));
#else
  cmShading.color += color * amount;
#endif
#endif
}

void rim_output() {
#if defined(RIM_DEBUG_VIEW_FRESNEL)
  cmShading.color = vec3(rimTerms.x);
#elif defined(RIM_DEBUG_VIEW_SIDE)
  cmShading.color = vec3(rimTerms.y);
#elif defined(RIM_DEBUG_VIEW_AMOUNT)
  cmShading.color = vec3(rimTerms.z);
#endif
}
