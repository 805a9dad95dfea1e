// The strand under this pixel. On cards it comes from the mesh. Geometry that knows its own strands gives them through
// supplier.glsl.
#include "../../../src/shading/fragment.glsl"
#include "../varyings.glsl"

struct HairStrand {
  vec3 direction; // From root to tip. Under a length of 1, the fibres are in disorder and shine less.
  float along; // 0 at the root, 1 at the tip.
  float across; // Drives the noise: 1 spans about a hundred strands, and 0 gives none.
  vec3 toHead; // To the centre of a sphere that blocks light, in its radii. Zero for no sphere.
  vec2 uvDirection; // From root to tip in UV space, for a painted highlight.
};

HairStrand hairStrand;

// Writes a direction of the rest pose in terms of this pixel's two edges, which have moved with the surface.
vec3 hairDeform(vec3 direction, vec3 rest) {
  vec3 restX = dFdx(rest);
  vec3 restY = dFdy(rest);
  vec3 sheet = cmNormalize(cross(restX, restY));
  vec2 steps = vec2(dot(cross(direction, restY), sheet), dot(cross(restX, direction), sheet));
  steps /= max(abs(steps.x) + abs(steps.y), 1e-30);
  vec3 moved = dFdx(cmSurface.position) * steps.x + dFdy(cmSurface.position) * steps.y;
  // That lies in the flat triangle. The smooth normal takes the facets out again.
  return cmNormalize(moved - cmSurface.geometricNormal * dot(moved, cmSurface.geometricNormal)) * length(direction);
}

void hairReadStrand() {
#if defined(HAIR) && !defined(HAIR_IS_STRAND_SUPPLIED)
  hairStrand = HairStrand(vHairStrand.xyz, vHairStrand.w, vHairHead.w, vHairHead.xyz, vec2(0.0));
#ifdef HAIR_PAINTED_HIGHLIGHT_TEXTURE
  hairStrand.uvDirection = vHairFlow;
#endif
#ifdef HAIR_FLOW_TEXTURE
  // A byte cannot hold 0.5, so 128 is taken as zero. An empty texel runs along v.
  vec2 flow = hairFlowTexture().rg - vec2(128.0, 127.99) / 255.0;
  hairStrand.direction = cmNormalize(vHairSide * flow.x + vHairStrand.xyz * flow.y);
  hairStrand.uvDirection = cmNormalize(vec3(flow, 0.0)).xy;
#endif
#ifdef HAIR_IS_DEFORMED
  hairStrand.direction = hairDeform(hairStrand.direction, vHairRest);
#endif
#endif
#ifdef HAIR_ROOT_TO_TIP_TEXTURE
  hairStrand.along = hairRootToTipTexture().r;
#endif
}

// Gradient noise at two scales, locks and strands, from about -1 to 1. A scale fades as it nears the size of a pixel.
float hairStrandNoise(float across) {
  vec2 frequency = vec2(37.0, 131.0);
  vec2 x = across * frequency;
  vec2 cell = floor(x);
  vec2 f = x - cell;
  // A quadratic hash of the lattice points either side, which needs no sin.
  vec4 lattice = vec4(cell, cell + 1.0);
  vec4 slope = fract(lattice * (lattice * 0.190983 + 0.75488)) - 0.5;
  vec2 noise = mix(slope.xy * f, slope.zw * (f - 1.0), f * f * (3.0 - 2.0 * f));
  float footprint = fwidth(across);
  return dot(noise, clamp(7.0 - 7.0 * footprint * frequency, vec2(0.0), vec2(3.0, 4.5)));
}
