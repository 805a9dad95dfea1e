// Light on a mass of fibres, for materials without a lighting model of their own.
#include "../../src/shading/ambient.glsl"
#include "../../src/shading/inputs.glsl"
#include "../hair/fibres/doubleCylinder/formulas.glsl"
#include "../hair/fibres/kajiyaKay.glsl"
#include "../hair/fibres/marschner.glsl"
#include "./parameters.ts"

// The strands that the pixel shows.
struct FurFibre {
  vec3 direction; // Root to tip.
  float height;
  float glint; // Varies the highlight from strand to strand.
  float rim; // 1 at the silhouette, where the coat is thin.
};

// The lights so far.
struct FurLights {
  vec3 diffuse; // To be multiplied by the albedo.
  vec3 reflected; // White on a dielectric.
  vec3 tinted; // Has passed through a fibre.
};

FurFibre furFibre;
FurLights furLights;

void furAddLight() {
  HairAngles angles = hairAngles(furFibre.direction, cmLight.direction, cmSurface.toEye);
  vec3 light = cmLight.color * cmLight.shadow;
  // Light reaches round the terminator, and the higher in the coat the farther.
  float wrap = 0.15 + 0.35 * furFibre.height;
  float facing = max(cmLight.facing + wrap, 0.0) / (1.0 + wrap);
  furLights.diffuse += light * facing * (0.8 + 0.25 * angles.cosI) / PI;

  // Light from behind filters through the thin fringe, more widely than one fibre would scatter it.
  float behind = max(-dot(cmLight.direction, cmSurface.toEye), 0.0) * furFibre.rim;

  // Widths of 7 to 26 degrees: a pixel holds many fibres, so even glossy fur has no sharp highlight.
  float width = 0.12 + 0.33 * cmRoughness;
  float shine = min(4.0 * facing, 2.0) * furFibre.glint * furHighlightIntensity;
  // Only the tips at the silhouette see a light that is behind the animal.
  float glow = furBacklightIntensity * clamp(1.2 + 1.6 * cmLight.facing, 0.0, 1.0) * furFibre.height;
  vec3 lobes = vec3(0.0);
  // The fins are too narrow to show which model lights them, and take the cheapest.
#if defined(FUR_PASS_HULL) && defined(FUR_HIGHLIGHT_MODEL_MARSCHNER)
  // Clear fibres, tinted afterwards, cost a third of the exponentials.
  HairLobes fibre = hairMarschner(angles, vec3(0.0), width, 0.035, 1.55);
  lobes = vec3(fibre.reflected, 0.5 * fibre.internal.r, fibre.transmitted.r);
#elif defined(FUR_HIGHLIGHT_MODEL_DOUBLE_CYLINDER)
  vec2 coordinates = hairTableCoordinates(angles);
  vec4 around = furTable(hairMedullaAround(coordinates));
  float medulla = hairMedullaLobes(coordinates, around, furTable(hairMedullaAlong(angles)), furTableConstants.xyz, vec3(0.0)).r;
  vec3 M = hairGaussians(angles.sinI + angles.sinO - vec3(0.07, -0.035, -0.105), width * vec3(1.0, 0.5, 1.5));
  vec3 unscattered = M * furTable(vec3(coordinates, furTableSlice)).xyz;
  // The medulla's light is the coat's first bounce, so it takes that share of the diffuse light. Ahead, it glows.
  furLights.diffuse += light * facing * (medulla - 0.06 * furTableConstants.w);
  lobes = vec3(unscattered.x, 0.5 * unscattered.z, unscattered.y + 8.0 * medulla * coordinates.x * coordinates.x);
#else
  float cone = hairKajiyaKaySpecular(angles, 0.035, 1.0 / (width * width)) / width;
  float ahead = min(angles.cosPhi, 0.0);
  lobes = cone * vec3(0.006, 0.01, 0.3 * ahead * ahead * ahead * ahead);
#endif
  furLights.reflected += light * (0.65 * shine * lobes.x);
  furLights.tinted += light * (shine * lobes.y + glow * (0.3 * behind * behind + lobes.z / (4.0 + 4.0 * lobes.z)));
}

void furCompose() {
  vec3 albedo = cmSurface.albedo;
#ifdef METALLICWORKFLOW
  albedo = cmShading.diffuseAlbedo;
#endif
  // A metal reflects in its own colour and lets nothing through. Its fibres still scatter light from one to the next.
  vec3 metal = cmSurface.albedo - albedo;
  // Light that has crossed a fibre has the albedo's hue, deepened, and more of its brightness.
  float peak = cmMax(albedo) + 0.01;
  vec3 tint = albedo * (0.4 * peak + 0.6 * albedo) * inversesqrt(peak * peak * peak);
  cmShading.diffuse = (albedo + 0.35 * metal) * furLights.diffuse;
  cmShading.specular = furLights.reflected * (1.0 + 20.0 * metal) + furLights.tinted * tint;
#ifdef CM_AMBIENT
  // A fibre mirrors a whole cone of its surroundings, for which the irradiance stands.
  vec3 sheen = 0.6 * metal + furFibre.glint * (0.5 * metal + 0.02 * furHighlightIntensity * (1.0 - cmRoughness));
  cmShading.ambient = (albedo + sheen) * cmAmbientLight(cmSurface.normal);
#endif
}
