// A pixel of the region buffer is four floats, the last three holding 24 bits each:
//   x  the distance in front of the camera
//   y  the world normal, 9 + 9 bits, and the crease angle in 6 bits: steps of 3 degrees, or one of the codes below
//   z  the width in eighths of a pixel, 8 bits; the inner width in eighths, 4 bits; the region, 12 bits, never 0
//   w  the square root of the line's colour
// All are zero where nothing was drawn.
const float outlineNoCreases = 62.0;
const float outlineNoInnerLines = 63.0;

// Octahedral normals (Meyer et al. 2010, "On Floating-Point Normal Vectors"). The fold is its own inverse.
vec2 outlineFold(vec2 at, float z) {
  return mix(at, (1.0 - abs(at.yx)) * (2.0 * step(0.0, at) - 1.0), step(z, 0.0));
}

// Three whole numbers, the last two below the given powers of two.
float outlinePack(vec3 fields, vec2 sizes) {
  return (fields.x * sizes.x + fields.y) * sizes.y + fields.z;
}

vec3 outlineUnpack(float number, vec2 sizes) {
  float upper = floor(number / sizes.y);
  float top = floor(upper / sizes.x);
  return vec3(top, upper - top * sizes.x, number - upper * sizes.y);
}
