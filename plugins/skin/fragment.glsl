#include "../../src/shading/ambient.glsl"
#include "./formulas.glsl"
#include "./varyings.glsl"

float skinAmount; // 1 on skin, 0 where the material stays PBR.
float skinCurvature; // For each millimetre of the profile.
float skinDepth; // The thickness, in millimetres.
float skinCavity;
vec3 skinSoftness; // How far each channel's normal leans to the unmapped one.
vec3 skinThrough; // The share of the light behind that comes through.
vec3 skinDirect;

#ifdef SKIN_PORE_STRENGTH
// Pores, and shallow dents three times as wide. Each kind fades out before its cells shrink to two pixels.
void skinAddPores() {
  // Turned, so that no row of cells lies along an axis of the model.
  vec3 place = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6) * vSkinPlace;
  vec3 dx = dFdx(place);
  vec3 dy = dFdy(place);
  float footprint = max(length(dx), length(dy));
  vec2 shown = skinPoreStrength * skinAmount * clamp(1.5 - vec2(2.5, 0.8) * footprint, vec2(0.0), vec2(1.0));
  vec4 pore = skinPit(place) * shown.x;
  vec3 slope = 0.7 * pore.xyz + skinPit(0.32 * place).xyz * (0.35 * shown.y);
  // The surface gradient (Mikkelsen 2010, "Bump Mapping Unparametrized Surfaces on the GPU"), with the pixel as the unit.
  vec3 right = dFdx(cmSurface.position);
  vec3 up = dFdy(cmSurface.position);
  float size = max(length(right), length(up));
  vec3 acrossUp = cross(up / size, cmSurface.normal);
  vec3 acrossRight = cross(cmSurface.normal, right / size);
  float area = dot(right / size, acrossUp);
  vec3 gradient = (dot(slope, dx) * acrossUp + dot(slope, dy) * acrossRight) / max(footprint, 1e-20);
  cmSurface.normal = normalize(cmSurface.normal + gradient * (sign(area) / max(abs(area), 0.05)));
  skinCavity *= max(1.0 - pore.w, 0.0);
}
#endif

void skin_surface() {
  skinAmount = skinMaskTexture().r;
#ifdef SKIN_MASKS_BY_COLOR
  skinAmount *= skinHueMatch(cmSurface.albedo);
#endif
  // The table ends at a radius of a millimetre. The floor keeps 0 / 0 out of its coordinate.
  skinCurvature = clamp(vSkinShape.x * skinScatteringScale * skinAmount, 1e-7, 1.0);
  // Narrower profiles blur the normal less.
  skinSoftness = vec3(1.0, 0.6, 0.45) * (skinNormalSoftness * skinAmount);
  skinCavity = mix(1.0, skinSpecularIntensity * skinCavityTexture().r, skinAmount);
#ifdef SKIN_PORE_STRENGTH
  skinAddPores();
#endif

  skinDepth = 1.0 / max(vSkinShape.y, 1e-6);
#ifdef SKIN_THICKNESS
  skinDepth = skinThickness;
#endif
  skinDepth *= skinThicknessTexture().r;
  skinThrough = vec3(0.0);
  // Less than 0.01% crosses 10 mm.
  if (skinDepth < 10.0 * skinTransmissionScale) {
    skinThrough = skinTransmittance(skinDepth / skinTransmissionScale) * (skinTranslucency * skinAmount);
  }
#ifdef SKIN_SCALP_TEXTURE
  vec3 tint = skinScalpTexture().rgb;
  cmSurface.albedo *= tint;
  skinCavity *= cmLuminance(tint);
#endif
  skinDirect = vec3(0.0);
}

float skinMeanRoughness() {
  return mix(skinSharpRoughness, skinBroadRoughness, skinBroadShare);
}

// The environment is read once, at the lobes' mean roughness.
float cmLobeRoughness(float own) {
  float base = own;
#ifdef SKIN_ROUGHNESS
  base = skinRoughness;
#endif
  return mix(own, min(base * skinMeanRoughness(), 1.0), skinAmount);
}

vec3 cmLobeSlopes() {
  vec2 factors = mix(vec2(1.0), vec2(skinSharpRoughness, skinBroadRoughness) / skinMeanRoughness(), skinAmount);
  return vec3(factors * factors, skinBroadShare);
}

// Skin that faces away from a light is in its own shadow, so the shadow is read where the light enters: beyond the far
// face of a thin part, but no farther off than light travels in skin. The head still shades the ear.
vec3 cmShadowLead(vec3 toLight) {
  float facing = dot(cmSurface.geometricNormal, toLight);
  float across = 1.5 * skinDepth / max(-facing, 0.3) + 2.0;
  float reach = min(across, 7.0 * max(skinScatteringScale, skinTransmissionScale));
  return toLight * (reach * skinAmount * clamp(1.0 - 8.0 * facing, 0.0, 1.0) * 0.001 / skinMetersPerUnit);
}

// Lids and lips are thin too, but their far faces lie inside the head. One open direction of the fourteen that are
// tried gives 0.21. A given thickness says nothing of where the far face is.
float skinOpenness(vec3 direction) {
  float openness = 1.0;
#ifndef SKIN_THICKNESS
  openness = smoothstep(0.1, 0.35, vSkinOpening.w + dot(vSkinOpening.xyz, direction));
#endif
  return openness;
}

void skin_light() {
  float unmapped = dot(cmSurface.geometricNormal, cmLight.direction);
  vec3 facing = mix(vec3(cmLight.facing), vec3(unmapped), skinSoftness);
  vec3 added = skinDiffusion(skinDiffusionPlace(facing.r, skinCurvature)).rgb * skinCurvature;
  vec3 shadow = vec3(cmLight.shadow);
  float behind = clamp(0.3 - unmapped, 0.0, 1.0) * cmLight.shadow * skinOpenness(cmLight.direction);
  if (cmLight.shadow > cmShadowFloor && cmLight.shadow < 1.0) {
    float range = 1.0 - cmShadowFloor;
    float width = skinPenumbraWidth / max(skinScatteringScale, 1e-3);
    vec3 edge = skinShadowEdge((cmLight.shadow - cmShadowFloor) / range, width, skinShadowSharpness);
    shadow = mix(shadow, cmShadowFloor + range * edge, skinAmount * min(skinScatteringScale, 1.0));
  }
  skinDirect += cmLight.color * (max(max(facing, vec3(0.0)) + added, vec3(0.0)) * shadow + skinThrough * behind);
}

void skin_compose() {
  cmShading.diffuse = cmShading.diffuseAlbedo * skinDirect / PI;
  cmShading.stockSpecular = skinCavity;
#ifdef CM_AMBIENT
  vec3 front = cmAmbientLight(cmSurface.normal);
#if defined(BUMP) || defined(DETAIL) || defined(SKIN_PORE_STRENGTH)
  front = mix(front, cmAmbientLight(cmSurface.geometricNormal), skinSoftness);
#endif
  // Light is traded with the far side, not added, so evenly lit skin keeps its albedo.
  vec3 traded = min(0.5 * (skinEvening(skinCurvature) + skinThrough * skinOpenness(-cmSurface.geometricNormal)), vec3(0.5));
  // A smaller share would not change a pixel of eight bits.
  if (traded.r > 0.001) {
    front = mix(front, cmAmbientLight(-cmSurface.geometricNormal), traded);
  }
  cmShading.ambient = cmShading.diffuseAlbedo * front;
#endif
}
