// Cel shading as a quantised N.L (Lake et al. 2000, "Stylized Rendering Techniques for Scalable Real-Time 3D
// Animation"), with edges filtered over the pixel.
#include "../../src/shading/math.glsl"

// A staircase from 0, the shade, to `steps`, full light, with its edges where `position` is 0, 1, … steps - 1.
// `footprint` is the change of the position across a pixel.
float toonBand(float position, float steps, float softness, float footprint) {
  float edge = clamp(floor(position + 0.5), 0.0, steps - 1.0);
  // A smoothstep 1.5 pixels wide is as steep as a one-pixel box filter.
  return edge + cmEdge(position - edge, min(max(1.5 * footprint, softness), 1.0));
}

// Sharpens a penumbra. A surface that wrongly shadows itself hovers round one half, so a hard edge lies below that.
// The width is limited so that full light and full shadow stay what they are.
float toonShadowEdge(float open, float softness, float footprint) {
  return cmEdge(open - mix(0.3, 0.5, softness), max(min(1.5 * footprint, 0.6), softness));
}

// A colour multiplied by its own hue: what a second bounce off the same surface does to light.
vec3 toonDeepen(vec3 color, float amount) {
  return color * (1.0 - amount + color * (amount / max(cmMax(color), 1e-5)));
}

// Raises a colour's value at its own hue. The curve leaves black with a slope of 1, so dark colours stay dark.
vec3 toonLift(vec3 color, float amount) {
  float value = clamp(cmMax(color), 1e-4, 0.9999);
  return color * ((1.0 - pow(1.0 - value, 1.0 + 2.0 * amount * value)) / value);
}

// Multiplies black by 1 + amount and white by 1. Half of the gain is left at a value of 0.04, that of navy cloth.
vec3 toonLiftDarks(vec3 color, float amount) {
  float value = min(cmMax(color), 1.0);
  return color * (1.0 + amount * (1.0 - value) / (1.0 + 23.0 * value));
}

// A disc around the half vector (Anjyo and Hiramitsu 2003, "Stylized Highlights for Cartoon Rendering and
// Animation"). `spread` is the distance from the normal to the half vector and `radius` its limit.
float toonHighlight(float spread, float radius, float softness, float footprint) {
  return cmEdge(radius - spread, max(1.5 * footprint, 2.0 * radius * softness)) * step(1e-6, radius);
}
