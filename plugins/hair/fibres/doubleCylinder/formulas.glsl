// Yan et al. 2017, "An Efficient and Practical Near and Far Field Fur Reflectance Model": a scattering medulla inside
// an absorbing cortex. Pure functions of the entries of table.ts, whose roughness slices are read as d'Eon's are.
#include "../dEon.glsl"

// The slice of the scattered light around the fibre: what leaves at once, what the cuticle traps at first, the path of
// both through the cortex, and the path of TRT.
vec3 hairMedullaAround(vec2 coordinates) {
  return vec3(coordinates, 16.0 / 17.0);
}

// The slice along the fibre: light from the medulla's near face, from its far face, and light that was trapped.
vec3 hairMedullaAlong(HairAngles angles) {
  return vec3(0.5 + angles.sinI * (step(0.0, angles.sinO) - 0.5), abs(angles.sinO), 1.0);
}

// R, TT and TRT. `M` holds their longitudinal terms, and `absorption` is the cortex's, per radius of the fibre.
HairLobes hairUnscattered(vec3 M, vec4 entry, vec4 around, vec3 absorption) {
  vec3 weight = M * entry.xyz;
  return HairLobes(weight.x, weight.y * exp(-absorption * entry.w), weight.z * exp(-absorption * around.w));
}

// The scattered lobes TTs and TRTs together. `trip` is a round trip of trapped light: its path through the cortex, the
// share that the medulla does not absorb, and the share that then gets out. The trips add up as a geometric series.
vec3 hairMedullaLobes(vec2 coordinates, vec4 around, vec4 along, vec3 trip, vec3 absorption) {
  vec3 kept = trip.y * exp(-absorption * trip.x);
  vec3 released = kept * trip.z / (1.0 - kept + kept * trip.z);
  return exp(-absorption * around.z) * (around.x * mix(along.x, along.y, coordinates.x) + around.y * along.z * released);
}

// The albedo of the evenly scattering fibres of which a mass has this colour (Kubelka and Munk 1931).
vec3 hairMedullaAlbedo(vec3 color) {
  return 4.0 * color / ((1.0 + color) * (1.0 + color));
}
