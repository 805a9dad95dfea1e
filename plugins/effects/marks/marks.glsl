// Draws selection lines and hidden silhouettes from a picture of the characters alone. The distance to that picture is
// found first along rows and then along columns (Felzenszwalb and Huttenlocher 2012, "Distance Transforms of Sampled
// Functions"). Depths carry a sign that makes the nearer one the smaller.

extern float effectsMaskAlpha(vec2 pixel);
extern float effectsMaskDepth(vec2 pixel);
extern vec4 effectsRowAt(vec2 pixel);
// The buffer's width and height, the line's width, and the sign of depths.
uniform vec4 effectsFrame;
// A window depth d, moved toward the camera, is x d + y. The third is the depth of the empty mask.
uniform vec3 effectsPull;
uniform vec4 effectsInk;

// Farther than any distance or depth.
const float effectsNone = 1e4;

float effectsInkDepth;

float effectsBodyDepth(vec2 pixel) {
  float depth = effectsMaskDepth(pixel);
  // Faint pixels, such as the fringe of hair, would leave specks.
  return depth != effectsPull.z && effectsMaskAlpha(pixel) > 0.3 ? depth * effectsFrame.w : effectsNone;
}

// The distance to the body along the row, its nearest depth within the line's reach, and that within one pixel.
vec4 effectsSearchRow(vec2 pixel) {
  vec3 found = vec3(effectsNone);
  float reach = max(ceil(effectsFrame.z), 1.0);
  for (float x = -reach; x <= reach; x += 1.0) {
    float depth = effectsBodyDepth(pixel + vec2(x, 0.0));
    if (depth < effectsNone) {
      found = min(found, vec3(abs(x), depth, abs(x) <= 1.0 ? depth : effectsNone));
    }
  }
  return vec4(found, 1.0);
}

vec4 effectsInkAt(float depth, float coverage) {
  if (coverage <= 0.0) {
    discard;
  }
  effectsInkDepth = clamp(effectsPull.x * depth * effectsFrame.w + effectsPull.y, 0.0, 1.0);
  return vec4(effectsInk.rgb, effectsInk.a * coverage);
}

vec4 effectsSelection(vec2 pixel) {
  vec2 found = effectsRowAt(pixel).xy;
  float reach = found.x > 0.0 ? ceil(effectsFrame.z) : -1.0;
  for (float y = -reach; y <= reach; y += 1.0) {
    vec4 row = effectsRowAt(pixel + vec2(0.0, y));
    found = min(found, vec2(length(vec2(row.x, y)), row.y));
  }
  // The body ends half a pixel from its last centre, and the line's filter reaches half a pixel further.
  return effectsInkAt(found.y, found.x > 0.0 ? min(effectsFrame.z + 1.0 - found.x, 1.0) : 0.0);
}

// Drawn where the scene is nearer. With multisampling, a pixel also holds parts of its neighbours' surfaces.
vec4 effectsOccluded(vec2 pixel) {
  vec4 row = effectsRowAt(pixel);
  float depth = min(row.z, min(effectsRowAt(pixel + vec2(0.0, 1.0)).z, effectsRowAt(pixel - vec2(0.0, 1.0)).z));
  return effectsInkAt(depth, row.x > 0.0 ? 0.0 : 1.0);
}
