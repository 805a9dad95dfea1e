// Pure functions that place strands on a surface and follow a ray through them.
#include "../../src/shading/math.glsl"

// A direction that is neither along nor across any of those below.
const vec3 furSkew = vec3(0.31, 0.83, 0.47);

// The nearest of 13 axes to a direction of either sign. Projecting a surface along the axis nearest to its normal
// stretches it by at most 13%. The odd threshold keeps regular solids off the border between two axes.
vec3 furAxis(vec3 direction) {
  vec3 size = abs(direction);
  vec3 axis = sign(direction) * step(0.43 * cmMax(size), size);
  return cmNormalize(axis * dot(axis, furSkew));
}

// A smoothed triangle wave from -1 to 1 with period 1, at a fraction of the cost of a sine.
vec3 furWave(vec3 x) {
  vec3 t = abs(2.0 * fract(x) - 1.0);
  return t * t * (6.0 - 4.0 * t) - 1.0;
}

// A smooth random direction that changes from lock to lock. It is a function of space, so it has no seams.
vec3 furSwirl(vec3 root) {
  vec3 x = vec3(dot(root, vec3(0.011, 0.027, -0.019)), dot(root, vec3(-0.023, 0.013, 0.029)), dot(root, vec3(0.031, -0.017, 0.007)));
  return furWave(0.7 * x.zxy + 0.35 * furWave(0.6 * (x + x.yzx)));
}

// A ray through a curved coat rises toward the eye by facing t + t^2 / 2 radius. Returns t where it enters, `above`
// higher up, and where it meets the skin, `below` lower down, or else comes closest to it.
vec2 furCrossings(float facing, float radius, float above, float below) {
  vec2 rise = vec2(above, -min(below, 0.5 * facing * facing * radius));
  return 2.0 * rise / (sqrt(max(facing * facing + rise * (2.0 / radius), vec2(1e-8))) + facing);
}
