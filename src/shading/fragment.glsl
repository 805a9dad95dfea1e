// What a plugin's fragment hooks read and write. See docs/architecture.md.
#include "./math.glsl"
#include "./camera.glsl"

struct CmSurface {
  vec3 position; // World space, like every direction here.
  vec3 toEye;
  vec3 geometricNormal; // Interpolated, turned to the viewer on two-sided materials, without the normal map.
  vec2 uvOffset; // Added to the UVs of every map. A `uv` hook may change it.
  vec3 normal; // With the normal map. Known from `surface` on; that hook may change it, the albedo and the alpha.
  vec3 albedo; // The base colour, before metalness takes its share.
  float alpha;
};

// A directional, point, spot, area or clustered light. An `adjustLight` hook may change any of it.
struct CmLight {
  vec3 direction; // To the light.
  vec3 color; // Irradiance on a surface that faces the light: white Lambert would give color / PI.
  float facing; // N.L, unclamped.
  float shadow; // 1 in the open, 0 behind a caster.
  bool isClustered; // Derivatives are undefined for these lights: use cmLightFootprint.
};

// Light from all around, as the radiance of a white Lambert surface: mean + swing * dot(normal, direction).
struct CmAmbient {
  vec3 mean;
  vec3 swing;
  vec3 direction;
};

// The result. A lighting model fills the first three in `compose`; any plugin may change `color` in `finish`.
struct CmShading {
  vec3 diffuse; // Direct light, albedo included. Babylon's rule for occlusion of direct light is applied afterwards.
  vec3 specular;
  vec3 ambient; // Environment and hemispheric light, albedo included. Occlusion is applied afterwards.
  float stockSpecular; // How much of PBR's own specular and reflections to keep, if the model asked for them.
  vec3 diffuseAlbedo; // The albedo that PBR leaves for diffuse light.
  vec3 color; // Linear, with emission, before fog and image processing.
};

CmSurface cmSurface;
CmLight cmLight;
CmShading cmShading;

// Sets cmLight.facing and runs the `aimLight` and `adjustLight` hooks: for a light that a model makes up itself.
extern void cmPrepareLight();

// Drops the pixel. Use it in place of `discard`, after which GLSL leaves derivatives and mipmapped reads undefined.
extern void cmDiscard();

// The hemispheric lights so far: their mean, and their swing weighted by each axis of their directions.
vec3 cmSkyMean;
mat3 cmSkySwing;

// The value of cmLight.shadow deep in a shadow: the `darkness` of its generator.
float cmShadowFloor;
bool cmHasShadowMap; // Whether this light casts shadows on the mesh at all.

vec3 cmNormalDx;
vec3 cmNormalDy;

// How much a function of the light changes across this pixel, for anti-aliasing.
float cmLightFootprint(float x) {
  if (cmLight.isClustered) {
    return abs(dot(cmNormalDx, cmLight.direction)) + abs(dot(cmNormalDy, cmLight.direction));
  }
  return fwidth(x);
}

void cmBeginLights() {
  cmNormalDx = dFdx(cmSurface.normal);
  cmNormalDy = dFdy(cmSurface.normal);
  cmShadowFloor = 0.0;
  cmHasShadowMap = false;
  cmSkyMean = vec3(0.0);
  cmSkySwing = mat3(vec3(0.0), vec3(0.0), vec3(0.0));
  cmShading = CmShading(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, vec3(0.0), vec3(0.0));
}

void cmAddSky(vec3 up, vec3 sky, vec3 ground) {
  vec3 swing = 0.5 * (sky - ground);
  cmSkyMean += 0.5 * (sky + ground);
  cmSkySwing = cmSkySwing + mat3(swing * up.x, swing * up.y, swing * up.z);
}
