// Finds the strands on the pixel's ray, and has them lit once.
#include "./eye.glsl"
#include "./rays.glsl"
#include "./lighting.glsl"

FurHit furHit; // Its height and seed are means.
float furShare; // How much of the length the masks leave.

// The colour of a strand at a height. Light that returns from the depths has crossed more fibres, which deepens its hue.
vec3 furColor(vec3 albedo, float height, float seed, float fullness) {
  vec3 color = mix(vec3(1.0), albedo, furAlbedoInfluence) * mix(furRootColor, furTipColor, min(1.4 * height, 1.0));
  // Zero at the height that the eye mostly meets, so that the coat is as bright as its material.
  float low = min(height, 0.6);
  float buried = furRootOcclusion * fullness * (0.78 - low * (3.6 - 3.0 * low));
  vec3 hue = color / max(cmMax(color), 1e-5);
  return color * (1.0 - buried * (1.0 - 0.25 * hue)) * (1.0 + 0.5 * furSoftness * fullness * (seed - 0.5));
}

FurHit furHullHit(FurFace face, float mask, vec3 normal) {
#ifdef FUR_FLOW_TEXTURE
  vec2 flow = (2.0 * furFlowTexture().rg - 1.0) * furFlowStrength;
  vec2 uvDx = dFdx(furFlowTextureUv());
  vec2 uvDy = dFdy(furFlowTextureUv());
  furLocalLean = cmNormalize(face.x * uvDx.x + face.y * uvDy.x) * flow.x + cmNormalize(face.x * uvDx.y + face.y * uvDy.y) * flow.y;
  furLocalLean -= normal * dot(normal, furLocalLean);
#endif
  FurRay ray = furHullRay(face, mask, normal);
  FurHit hit = furMarch(ray, furStrands(ray.pixel, 0.0));
  // A ray that reaches the skin meets the undercoat, which hides the skin's own shading.
  float lowest = ray.height.x + ray.height.y + ray.height.z;
  float undercoat = (1.0 - hit.opacity) * furRootThickness * clamp(1.5 - 4.0 * lowest, 0.0, 1.0);
  float opacity = hit.opacity + undercoat;
  // Few shells let rays slip between strands that they would have met.
  float height = max(hit.height, 0.0) + undercoat * (lowest + min(1.6 / (ray.steps + 2.0), 0.3));
  vec2 means = vec2(height, hit.seed + 0.5 * undercoat) / max(opacity, 1e-4);
  // The hull hides the fins behind it, so beyond the skin's silhouette it is opaque or absent, and ends in strands.
  float miss = ray.clearance / 0.45;
  float isKept = step(miss * miss, 0.15 + opacity * (0.45 + 0.45 * means.y));
  return FurHit(isKept * mix(opacity, 1.0, min(30.0 * miss, furRootThickness)), means.x, means.y);
}

FurHit furFinHit(FurFace face, float mask) {
  FurRay ray = furFinRay(face, mask);
  float widening = 0.0;
#if defined(FUR_PASS_INK) && defined(FUR_OUTLINE_WIDTH)
  widening = min(0.8 * furOutlineWidth * ray.pixel, 0.2);
#endif
  FurHit hit = furRows(ray, furStrands(ray.pixel, widening));
  float height = min(ray.height.x, 1.0);
  // A fin fades away from the silhouette, and when seen edge-on, where it would be a line.
  float fade = clamp(1.0 - vFurMask.z, 0.0, 1.0) * clamp(2.5 * face.facing - 0.1, 0.0, 1.0);
#ifdef FUR_PASS_FINS
  // Its foot melts into the hull.
  fade *= smoothstep(0.0, 0.3 - 0.18 * vFurMask.y, ray.height.x * mask);
#endif
  fade = mix(step(0.5, fade), fade * (1.0 - furEdgeFade * height), furSoftness);
  // The foot stands for the strands in front of it, which are seen higher up.
  return FurHit(hit.opacity * fade, 0.3 + 0.6 * height, hit.seed / max(hit.opacity, 1e-4));
}

// A strand has the colour and the shadow of its root, which frays the borders of both.
void furFindRoot(FurFace face) {
  vec3 drift = furRootDrift * (furHit.height - 0.4 + 0.7 * (furHit.seed - 0.5));
  // Where on the screen the strand has its root, relative to the pixel.
  cmShadowShift = vec2(dot(face.x, drift), dot(face.y, drift));
#ifdef ALBEDO
  vec2 offset = dFdx(cmAlbedoUv) * cmShadowShift.x + dFdy(cmAlbedoUv) * cmShadowShift.y;
  // It may leave its island by four texels in 1024, which textures have as a margin for filtering.
  float room = vFurMask.w * inversesqrt(dot(drift, drift) + 1e-30) + 0.004 * inversesqrt(dot(offset, offset) + 1e-30);
  cmSurface.uvOffset += offset * min(room, 1.0);
#endif
}

void fur_uv() {
  vec3 normal = cmNormalize(vFurNormal.xyz);
  float mask = max(furLengthTexture().r, 1e-3);
  FurFace face = furFace(furToEye(cmSurface.position));
  furLocalLean = vec3(0.0);
#ifdef FUR_PASS_HULL
  furHit = furHullHit(face, mask, normal);
  furFindRoot(face);
#else
  furHit = furFinHit(face, mask);
#endif
  furShare = mask * vFurMask.x;
  furHit.opacity *= smoothstep(0.02, 0.2, furShare);
}

void fur_surface() {
  vec3 normal = cmNormalize(vFurNormal.xyz);
  FurHit hit = furHit;
  vec3 lean = (vFurLean.xyz + furLocalLean) * (0.6 + hit.height);
  float rim = clamp(1.0 - 1.6 * dot(normal, cmSurface.toEye), 0.0, 1.0);
  furFibre = FurFibre(cmNormalize(normal * (1.4 - 0.8 * hit.seed) + lean), hit.height, 4.0 * hit.seed * hit.height, rim);
  furLights = FurLights(vec3(0.0), vec3(0.0), vec3(0.0));
  cmSurface.geometricNormal = normal;
  // Near the silhouette the eye meets strands that stand in front of it. Each strand also tips the normal its own way,
  // which frays the edges of a lighting model's bands.
  vec3 tilt = cmSurface.toEye * (rim * (0.1 + 0.5 * vFurMask.y)) + lean * ((1.5 - furSoftness) * (hit.height - 0.4));
  cmSurface.normal = cmNormalize(normal + 0.18 * furLocalLean + tilt);
  // Cropped fur has no depths to darken.
  cmSurface.albedo = furColor(cmSurface.albedo, hit.height, hit.seed, min(0.25 + furShare, 1.0));
  cmSurface.alpha *= hit.opacity;
  // Written so that the NaN of a collapsed triangle is dropped too.
  if (!(hit.opacity > furDraw.y)) {
    cmDiscard();
  }
}

void fur_light() {
#ifdef FUR_IS_FIBRE_LIT
  furAddLight();
#endif
}

void fur_compose() {
#ifdef FUR_IS_FIBRE_LIT
  furCompose();
#endif
}

void fur_finish() {
#ifdef FUR_PASS_INK
  cmShading.color = furOutlineColor;
#endif
}

// The depth as Babylon's shadow maps store it.
void fur_output() {
#ifdef FUR_PASS_SHADOW
  vec4 position = vec4(cmSurface.position, 1.0);
  float z = furShadowDepth.x == 0.0 ? length((view * position).xyz) : furShadowDepth.x * (viewProjection * position).z;
  float depth = (z + furShadowDepth.y) * furShadowDepth.z;
  cmShading.color = vec3(furShadowDepth.w > 0.0 ? exp(-min(furShadowDepth.w * depth, 87.0)) : depth, 1.0, 1.0);
#endif
}
