// Follows the pixel's ray through the shells, front to back.
#include "../../src/shading/fragment.glsl"
#include "./strands.glsl"
#include "./parameters.ts"

// The ray in the plane of the noise, where each strand stands upright and strands are one unit apart.
struct FurRay {
  vec2 start;
  vec2 way;
  vec3 height; // Over the local length, as a polynomial in the way from 0 to 1.
  float opticalDepth; // Of the whole way, were it all inside a strand.
  float pixel; // The size of a pixel.
  float steps;
  float clearance; // The height at which it passes the skin, or 0 if it meets it.
};

// What the ray met. The last two are sums weighted by opacity.
struct FurHit {
  float opacity;
  float height;
  float seed;
};

// The level is named, since neighbouring pixels leave the march at different steps and then have no derivatives.
vec3 furNoise(vec2 uv, float mip) {
  vec3 texel = furGeneratedNoiseLod(uv, 0.0).rgb;
#ifdef FUR_NOISE_TEXTURE
  texel = furNoiseTextureLod(uv, mip).rgb;
#endif
  return texel;
}

// What decides whether a point is inside a strand, as linear functions of the noise.
struct FurStrands {
  float detail; // How much is left of single strands at this distance.
  float mip;
  vec3 reach; // The strand's length: a constant, and the factors on green and blue.
  vec3 inside; // A constant, and the factors on red and on the height.
};

// Detail smaller than a pixel fades to its mean. The noise's values are evenly spread, so an edge as wide as that
// spread keeps the mean cover.
FurStrands furStrands(float pixel, float widening) {
  vec2 detail = clamp(vec2(1.2, 5.0) / pixel - 0.3, 0.0, 1.0);
  float sharpness = 1.6 / clamp(1.2 * pixel, 0.02 + 0.3 * furSoftness, mix(0.3, 1.0, furSoftness));
  vec2 shortfall = vec2(furClumping * (1.0 - 0.5 * furLengthVariation), furLengthVariation * (1.0 - 0.5 * furClumping));
  vec2 slopes = shortfall * detail.yx;
  float base = 1.0 + 0.25 * furClumping * furLengthVariation - 0.5 * (furClumping + furLengthVariation + slopes.x + slopes.y);
  vec3 inside = vec3(furRootThickness + widening - 0.5 - 0.5 * detail.x, detail.x, furTipThickness - furRootThickness);
  return FurStrands(detail.x, log2(max(0.5 * pixel * furDraw.z, 1.0)), vec3(base, slopes), inside * sharpness);
}

// How much of the pixel a strand covers at this height.
float furCover(FurStrands strands, vec3 noise, float height) {
  float reach = strands.reach.x + strands.reach.y * noise.g + strands.reach.z * noise.b;
  float inside = (strands.inside.x + strands.inside.y * noise.r) * reach + strands.inside.z * height + 0.5;
  return clamp(min(inside, (reach - height) * 10.0), 0.0, 1.0);
}

// The two rows of a fin.
FurHit furRows(FurRay ray, FurStrands strands) {
  vec3 front = furNoise(ray.start / 128.0, strands.mip);
  vec3 back = furNoise((ray.start + ray.way) / 128.0, strands.mip);
  float opacity = min(ray.opticalDepth / (1.0 + 0.9 * ray.opticalDepth), 1.0);
  vec2 met = opacity * vec2(furCover(strands, front, ray.height.x), furCover(strands, back, ray.height.x));
  met.y *= 1.0 - met.x;
  float total = met.x + met.y;
  return FurHit(total, total * ray.height.x, mix(0.5 * total, met.x * front.b + met.y * back.b, strands.detail));
}

// Samples lie on rows that are fixed in the noise, not at fixed heights. Neighbouring pixels then meet the same
// strands, which stay unbroken however few the samples. Rows are a power of two apart, and the odd ones fade out before
// the spacing doubles, so nothing pops.
FurHit furMarch(FurRay ray, FurStrands strands) {
  bool isAlongX = abs(ray.way.x) > abs(ray.way.y);
  float run = isAlongX ? ray.way.x : ray.way.y;
  float span = max(abs(run), 0.5);
  float least = 2.0 * span / ray.steps;
  float spacing = exp2(floor(log2(least)));
  float stride = spacing / span;
  float oddShare = 2.0 - least / spacing;
  // The way to the first even row.
  float at = 2.0 * stride * fract((isAlongX ? ray.start.x : ray.start.y) * (run < 0.0 ? 0.5 : -0.5) / spacing) - stride;

  // Beer's law for an odd and an even row, by a Pade approximant.
  vec2 depths = ray.opticalDepth * stride * vec2(oddShare, 2.0 - oddShare);
  vec2 opacities = min(depths / (1.0 + 0.5 * depths), vec2(1.0));
  // A tile holds 128 strands across.
  vec2 start = ray.start / 128.0;
  vec2 way = ray.way / 128.0;
  float fading = 1.0 / stride;

  float clear = 1.0;
  vec2 sums = vec2(0.0);
  // Two rows a turn, since a turn costs as much as a row. The bound only ends the loop of a collapsed triangle.
  for (int index = 0; index < 130; index++) {
    vec2 s = vec2(at, at + stride);
    vec3 odd = furNoise(start + way * s.x, strands.mip);
    vec3 even = furNoise(start + way * s.y, strands.mip);
    vec2 heights = ray.height.x + s * (ray.height.y + s * ray.height.z);
    // Rows fade as they pass the end of the way.
    vec2 met = opacities * clamp((1.0 - s) * fading + 0.5, 0.0, 1.0);
    met.x *= clear * furCover(strands, odd, heights.x);
    met.y *= (clear - met.x) * furCover(strands, even, heights.y);
    clear -= met.x + met.y;
    sums += vec2(dot(met, heights), met.x * odd.b + met.y * even.b);
    at = s.y + stride;
    if (at >= 1.0 + 0.5 * stride || clear < 0.05) {
      break;
    }
  }
  return FurHit(1.0 - clear, sums.x, mix(0.5 * (1.0 - clear), sums.y, strands.detail));
}
