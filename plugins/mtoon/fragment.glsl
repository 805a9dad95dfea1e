#include "../../src/shading/inputs.glsl"
#include "../../src/shading/ambient.glsl"
#include "../matcap/formulas.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"
#include "./uvAnimation.glsl"

#ifdef MTOON_MOTION_AXES
varying vec2 vMtoonUv;
#endif

float mtoonShift;
// The lights so far, whole and as far as they light this pixel. The shade gets the difference.
vec3 mtoonAllLight;
vec3 mtoonBandedLight;

void mtoon_uv() {
#ifdef MTOON_MOTION_AXES
  vec2 moved = mtoonMoveUv(vMtoonUv, mtoonMotion.xyz * mtoonUvAnimationMaskTexture().b) - vMtoonUv;
  cmSurface.uvOffset += vec2(dot(moved, mtoonMotionAxes.xy), dot(moved, mtoonMotionAxes.zw));
#endif
}

void mtoon_surface() {
  mtoonShift = mtoonShadingShiftFactor;
#ifdef MTOON_SHADING_SHIFT_TEXTURE
  mtoonShift += mtoonShadingShiftTexture().r * mtoonShadingShiftTextureScale;
#endif
  mtoonAllLight = vec3(0.0);
  mtoonBandedLight = vec3(0.0);
}

void mtoon_light() {
  vec3 light = cmLight.color * (1.0 / PI);
  mtoonAllLight += light;
  mtoonBandedLight += light * (mtoonBand(cmLight.facing + mtoonShift, mtoonShadingToonyFactor) * cmLight.shadow);
}

vec3 mtoonShade() {
  vec3 shade = mtoonShadeColorFactor;
#ifdef MTOON_SHARES_ALBEDO_TEXTURE
  shade *= cmDecodeAlbedo(cmAlbedoTexel.rgb);
#else
  shade *= mtoonShadeMultiplyTexture().rgb;
#endif
  return shade;
}

vec3 mtoonRim() {
  vec3 rim = vec3(0.0);
#ifdef MTOON_PARAMETRIC_RIM_COLOR_FACTOR
  float NoV = dot(cmSurface.normal, cmSurface.toEye);
  rim = mtoonParametricRimColorFactor * mtoonFresnel(NoV, mtoonParametricRimLiftFactor, mtoonParametricRimFresnelPowerFactor);
#endif
#ifdef MTOON_MATCAP_TEXTURE
  float handedness = -1.0;
#ifdef CM_RIGHT_HANDED
  handedness = 1.0;
#endif
  vec3 up = matcapScreenUp(vec3(0.0, 1.0, 0.0), vec3(view[0].z, view[1].z, view[2].z), vec3(view[0].y, view[1].y, view[2].y));
  vec2 at = matcapCoordinate(cmSurface.normal, cmSurface.toEye, up, handedness);
  rim += mtoonMatcapFactor * mtoonMatcapTextureAt((mtoonMatcapMatrix * vec4(at, 1.0, 0.0)).xy).rgb;
#endif
  return rim * mtoonRimMultiplyTexture().rgb;
}

void mtoon_compose() {
  vec3 ambient = vec3(0.0);
#ifdef CM_AMBIENT
  ambient = mix(cmAmbientLight(cmSurface.normal), cmAmbient().mean, mtoonGiEqualizationFactor);
#endif
  vec3 base = cmSurface.albedo;
  cmShading.diffuse = mtoonShade() * (mtoonAllLight - mtoonBandedLight) + base * mtoonBandedLight;
  cmShading.ambient = base * ambient;
#ifdef MTOON_V0_COMPAT_SHADE
  cmShading.diffuse = min(cmShading.diffuse, base);
  cmShading.ambient = min(cmShading.ambient, base - cmShading.diffuse);
#endif
#if defined(MTOON_PARAMETRIC_RIM_COLOR_FACTOR) || defined(MTOON_MATCAP_TEXTURE)
  cmShading.specular = mtoonRim() * mix(vec3(1.0), mtoonAllLight + ambient, mtoonRimLightingMixFactor);
#endif
}
