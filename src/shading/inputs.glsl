// The fragment stage's inputs. Each is filled only for a plugin that asks for it: see inputs.ts.
#include "./math.glsl"

float cmRoughness; // The material's, with its maps. Known from `adjustLight` on.
vec2 cmAlbedoUv; // Where the albedo texture is read, before `cmSurface.uvOffset` is added.
vec4 cmAlbedoTexel; // What it holds there, not decoded, or white without one. Known from `surface` on.
vec2 cmPixel; // The window coordinates of this pixel's centre.

// Set it by `surface` to look shadows up where the triangle is this many pixels away, in the axes of the derivatives.
// The cube maps of point lights are not affected.
vec2 cmShadowShift;

// The albedo texture at a mip level, not decoded. It exists only under ALBEDO.
extern vec4 cmAlbedoLevel(vec2 uv, float level);

// The linear colour of a texel of the albedo texture.
vec3 cmDecodeAlbedo(vec3 texel) {
  vec3 decoded = texel;
#ifdef GAMMAALBEDO
  decoded = toLinearSpace(texel);
#endif
  return decoded;
}
