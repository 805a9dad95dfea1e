// The chosen model, for one light and for the environment. A new model adds a branch to hairLobesOf.
#include "../fibres/dEon.glsl"
#include "../fibres/doubleCylinder/formulas.glsl"
#include "./fibreSurface.glsl"
#include "../fibres/kajiyaKay.glsl"
#include "../fibres/marschner.glsl"
#include "./mass.glsl"
#include "../fibres/scheuermann.glsl"

// What the medulla scatters under the present light.
vec3 hairMedullaLight;

// The empirical models have no glow of their own. This has about the shape and strength of TT.
vec3 hairForwardGlow(vec3 toLight) {
  float forward = max(-dot(toLight, cmSurface.toEye), 0.0);
  forward *= forward;
  forward *= forward;
  return (0.35 + 0.65 * hairSurface.color) * (1.5 * forward * forward * hairMultipleScattering);
}

// Two highlights from 0 to 1 as lobes.
HairLobes hairEmpiricalLobes(vec2 highlights, vec3 toLight) {
  vec2 scaled = highlights * hairHighlights.zw;
  return HairLobes(scaled.x, hairForwardGlow(toLight), hairSurface.color * scaled.y);
}

HairLobes hairLobesOf(HairAngles angles, vec3 toLight) {
  HairLobes lobes = HairLobes(0.0, vec3(0.0), vec3(0.0));
#if defined(HAIR_MODEL_D_EON) || defined(HAIR_MODEL_DOUBLE_CYLINDER)
  vec4 M = hairLongitudinal(angles, hairSharpness, hairScale, hairTiltSine, hairTiltCosine);
#ifdef HAIR_MODEL_D_EON
  vec4 entry = hairSheetLod(hairSheetCoordinates(angles, hairTableSlice), 0.0);
  lobes = hairDEon(angles, M, entry, hairTableConstants, hairSurface.absorption, hairIndexOfRefraction);
#else
  vec2 coordinates = hairTableCoordinates(angles);
  vec4 around = hairTable(hairMedullaAround(coordinates));
  lobes = hairUnscattered(M.xyz, hairTable(vec3(coordinates, hairTableSlice)), around, hairSurface.absorption);
  // In a mass the fibres take the albedo that gives its colour, which a thin cortex would otherwise wash out.
  vec3 absorption = hairSurface.absorption * (1.0 - hairMultipleScattering);
  hairMedullaLight = hairMedullaLobes(coordinates, around, hairTable(hairMedullaAlong(angles)), hairTableConstants.xyz, absorption)
    * mix(vec3(1.0), hairMedullaAlbedo(hairSurface.color), hairMultipleScattering);
#endif
#elif defined(HAIR_MODEL_MARSCHNER)
  lobes = hairMarschner(angles, hairSurface.absorption, hairWidth, hairCuticleTilt, hairIndexOfRefraction);
#elif defined(HAIR_MODEL_SCHEUERMANN)
  vec3 halfway = cmNormalize(toLight + cmSurface.toEye);
  vec2 shifts = vec2(1.0, -4.0) * hairCuticleTilt;
  lobes = hairEmpiricalLobes(hairScheuermannHighlights(hairSurface.strand, cmSurface.normal, halfway, shifts, 4.0 * hairHighlights.xy), toLight);
#elif defined(HAIR_MODEL_KAJIYA_KAY)
  lobes = hairEmpiricalLobes(vec2(hairKajiyaKaySpecular(angles, hairCuticleTilt, hairHighlights.x), 0.0), toLight);
#endif
  return lobes;
}

// The model's own diffuse term, giving way to the light scattered by the mass.
vec3 hairDiffuseOf(HairAngles angles) {
  vec3 color = hairSurface.color;
  float own = 1.0 - hairMultipleScattering;
  float strength = hairMultipleScattering * hairIndirectIntensity;
  vec3 diffuse = hairScattered(color, cmLight.facing, angles, cmLight.shadow, strength);
#if defined(HAIR_MODEL_KAJIYA_KAY)
  diffuse += color * (own * hairKajiyaKayDiffuse(angles));
#elif defined(HAIR_MODEL_SCHEUERMANN)
  diffuse = color * ((own + strength) * 0.31830989 * hairWrappedDiffuse(cmLight.facing));
#elif defined(HAIR_MODEL_DOUBLE_CYLINDER)
  // The medulla's lobes are the first bounce, which reaches far around the terminator. The mass adds the later ones.
  diffuse *= 1.0 - 0.6 * hairTableConstants.w / ((1.0 + color) * (1.0 + color));
  float exposure = clamp(1.05 + 0.55 * cmLight.facing - 0.6 * hairSurface.opacity, 0.15, 1.0) * hairSurface.gloss;
  diffuse += hairMedullaLight * (own + strength * exposure * (1.0 - 0.7 * color));
#endif
  return diffuse;
}

// The radiance due to cmLight.
vec3 hairDirectLight() {
  float mass = hairMultipleScattering;
  HairAngles angles = hairAngles(hairSurface.strand, cmLight.direction, cmSurface.toEye);
  HairLobes lobes = hairLobesOf(angles, cmLight.direction);
  // Within a mass, only fibres on the lit side reflect.
  float exposure = (1.0 - mass * clamp(0.75 - 1.5 * cmLight.facing, 0.0, 1.0)) * hairSurface.gloss;
  // R comes off the outermost fibres only, but those beneath add to TRT, unless the hair is pale and scatters it.
  float beneath = 1.0 + mass * max(0.8 - 2.5 * hairSurface.color.r, -0.3);
  vec3 reflected = hairHighlightColor * (lobes.reflected * exposure) + lobes.internal * hairSecondHighlightColor * (beneath * exposure);
  vec3 glow = lobes.transmitted * hairBacklightColor * hairGlowFilter(hairSurface.color, hairSurface.opacity, mass);
  float visibility = cmLight.shadow * mix(1.0, hairPastHead(hairStrand.toHead, cmLight.direction), mass);
  return (reflected + glow + hairDiffuseOf(angles)) * cmLight.color * visibility;
}

// The radiance due to the environment: each lobe's albedo times the light from around its cone. The albedos of a
// clear fibre add up to 1, with or without the mass.
vec3 hairEnvironmentLight() {
  vec3 strand = hairSurface.strand;
  vec3 normal = cmSurface.normal;
  float mass = hairMultipleScattering;
  float sinO = -dot(strand, cmSurface.toEye);
  float cosO = hairCosine(sinO);
  vec3 facing = hairFacing(strand, cmSurface.toEye);

  // R spreads all around the fibre but hardly along it, which stretches the highlight across the strands.
  vec3 axial = strand * (sinO - 2.0 * hairCuticleTilt * cosO);
  // In a mass only the part of the cone that leaves the surface is open.
  vec3 open = hairFacing(strand, facing + normal * (0.8 * mass));
  vec3 highlight = cmAmbientRadiance(axial + open * cosO, clamp(hairWidth, 0.05, 1.0));

  // The Fresnel term at this cosine is close to its mean across the fibre. In a mass, most of the cone meets other hair.
  float F = hairFresnel(vec3(0.5 * sqrt(cosO)), hairIndexOfRefraction).x;
  float R = F * (1.0 - mass * (0.85 - 0.25 * cosO));
  float second = F * (1.0 - F);
#ifdef HAIR_MODEL_DOUBLE_CYLINDER
  // TRT crosses the medulla twice, and what that scatters comes from all around.
  second *= (1.0 - hairTableConstants.w) * (1.0 - hairTableConstants.w);
#endif
  // About exp(-1.8 absorption), across the mean chord.
  vec3 T = 1.0 / (1.0 + hairSurface.absorption * (1.8 + 2.5 * hairSurface.absorption));
  vec3 internal = second * T * T * (1.0 - mass * 0.75 * (1.0 - hairSurface.color));
#ifdef HAIR_IS_EMPIRICAL
  internal = second * hairSurface.color;
#endif

  // One fibre passes on the light from behind it, and a mass the light that falls on its surface.
  vec3 single = T * hairBacklightColor;
  vec3 source = mix(strand * sinO - facing * cosO, normal, min(4.0 * mass, 1.0));
#ifdef HAIR_IS_EMPIRICAL
  single = hairSurface.color;
  source = normal;
#endif
  vec3 arriving = cmAmbientLight(source);
#ifdef HAIR_MODEL_DOUBLE_CYLINDER
  arriving = mix(arriving, cmAmbientLight(facing), 0.5 * hairTableConstants.w * (1.0 - mass));
#endif
  // One read covers only part of the cone, and would make a lamp flash. The diffuse light stands for the remainder.
  highlight = mix(highlight, arriving, 0.4);
  vec3 reflected = (R * hairHighlightColor + internal * hairSecondHighlightColor) * highlight * hairSurface.gloss;
  vec3 rest = mix(single, hairSurface.color * hairIndirectIntensity, mass) * (1.0 - R - second) * arriving;
  // What the head hides comes back from the hair around it, so pale hair stays bright.
  vec3 hidden = hairHeadOcclusion(hairStrand.toHead, normal) * mass * (1.0 - hairSurface.color);
  return (reflected + rest) * (1.0 - hidden);
}
