// The unsteadiness of a hand, as noise fixed to the surface, so that it neither crawls nor slides in motion.
#include "./parameters.ts"

// Three signals from -1 to 1 with about one wave a unit. Sines of sums of sines along unrelated axes do not visibly repeat.
vec3 outlineNoise(vec3 at) {
  vec4 waves = sin(vec4(0.0, 1.0, 2.0, 3.0) + at.x * vec4(2.9, -2.3, 1.6, 7.1) + at.y * vec4(2.6, 3.4, -1.4, 9.3) + at.z * vec4(-1.9, 1.8, 3.9, 6.2));
  return sin(1.1 * waves.xyz + vec3(0.8, -0.9, 0.7) * waves.yzx + 0.3 * waves.w);
}

float outlineVaried(float pixels, vec3 noise) {
  float varied = pixels;
#ifdef OUTLINE_WIDTH_VARIATION
  varied *= 1.0 + outlineWidthVariation * noise.z;
#endif
  return varied;
}

// The width of a line that hugs the silhouette. Only its free side can wobble, and never so far that it breaks.
float outlineRoughened(float pixels, vec3 at) {
  vec3 noise = outlineNoise(at);
  float varied = outlineVaried(pixels, noise);
#ifdef OUTLINE_WOBBLE
  varied = max(varied + 0.5 * outlineWobble * noise.x * min(varied, 1.0), 0.5 * varied);
#endif
  return varied;
}
