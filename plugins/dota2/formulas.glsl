// The hero shader of Dota 2, as ValveResourceFormat reconstructs it. Half-Lambert, the warped diffuse term and the
// upward rim come from Mitchell, Francke and Eng 2007, "Illustrative Rendering in Team Fortress 2".
#include "../../src/shading/math.glsl"

// Unlike Half-Life's, it is not squared.
float dota2HalfLambert(float NoL) {
  return clamp(0.5 * NoL + 0.5, 0.0, 1.0);
}

// Unnormalised (Phong 1975, "Illumination for Computer Generated Pictures"). The floor keeps pow away from 0 to the
// power 0.
float dota2Phong(float NoL, float alignment, float exponent) {
  return max(NoL, 0.0) * pow(clamp(alignment, 0.001, 1.0), exponent);
}

// The v of the row that a mask picks, counted from the image's top, which lies at v = `top`.
float dota2Row(float mask, float top) {
  return abs(top - mask);
}

// The mip level for a pixel that spans these steps in texels (OpenGL ES 3.0, section 3.8.10).
float dota2MipLevel(vec2 across, vec2 down) {
  return 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1.0));
}
