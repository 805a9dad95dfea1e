// The geometry and the terms that all fibre models share. Pure functions, for either stage.
//
// A model returns S, which already holds the cosine: the radiance under a light is S times its irradiance, with no N.L.
// Inclinations (theta) are measured from the plane across the fibre, positive toward the root. The azimuth (phi) is 0
// when the light is behind the eye, and PI when it is behind the fibre.
#include "../../../src/shading/math.glsl"

struct HairAngles {
  float sinI; // Inclination of the light.
  float cosI;
  float sinO; // Inclination of the eye.
  float cosO;
  float cosPhi;
};

struct HairLobes {
  float reflected; // R: off the surface, so white.
  vec3 transmitted; // TT: through the fibre, the glow of backlit hair.
  vec3 internal; // TRT: off the far wall, the tinted second highlight.
};

// The floor keeps divisions finite when a direction lies along the fibre.
float hairCosine(float sine) {
  return sqrt(max(1.0 - sine * sine, 1e-6));
}

// All three are unit vectors. `strand` runs from root to tip.
HairAngles hairAngles(vec3 strand, vec3 toLight, vec3 toEye) {
  float sinI = -dot(strand, toLight);
  float sinO = -dot(strand, toEye);
  float cosI = hairCosine(sinI);
  float cosO = hairCosine(sinO);
  return HairAngles(sinI, cosI, sinO, cosO, clamp((dot(toLight, toEye) - sinI * sinO) / (cosI * cosO), -1.0, 1.0));
}

// The normal of the fibre's surface that is nearest to `direction`.
vec3 hairFacing(vec3 strand, vec3 direction) {
  return cmNormalize(direction - strand * dot(strand, direction));
}

// Normal distributions of three lobes at once.
vec3 hairGaussians(vec3 x, vec3 deviation) {
  vec3 inverseDeviation = 1.0 / deviation;
  vec3 scaled = x * inverseDeviation;
  return exp(-0.5 * scaled * scaled) * inverseDeviation * 0.39894228;
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering", for three cosines at once.
vec3 hairFresnel(vec3 cosine, float indexOfRefraction) {
  float root = (indexOfRefraction - 1.0) / (indexOfRefraction + 1.0);
  vec3 x = 1.0 - cosine;
  vec3 x2 = x * x;
  return mix(x2 * x2 * x, vec3(1.0), root * root);
}

// Absorption per fibre radius of the two pigments (d'Eon et al. 2011, "An Energy-Conserving Hair Reflectance Model").
vec3 hairMelaninAbsorption(float eumelanin, float pheomelanin) {
  return eumelanin * vec3(0.419, 0.697, 1.37) + pheomelanin * vec3(0.187, 0.4, 1.05);
}

// The colour of a mass of pigmented fibres. It falls with the root of the absorption (Chiang et al. 2016), and further
// for light that crosses only a fibre or two. The constants are chosen by eye: 0.3 of eumelanin is blonde and 1.3 is brown.
vec3 hairMassColor(vec3 absorption) {
  return exp(-sqrt(absorption) - 3.4 * absorption / (1.0 + 0.45 * absorption));
}
