#include "../../src/shading/ambient.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

// The eight masks, each raised to its blend-to-full value.
struct Dota2Masks {
  float detail;
  float warp;
  float metalness;
  float selfIllum;
  float specular;
  float rim;
  float tint;
  float exponent;
};

// What all lights share at this pixel.
struct Dota2Surface {
  vec3 color; // The base colour with detail and colour warp.
  vec3 fresnel;
  vec3 reflected; // The view direction, mirrored about the normal.
  float selfIllum; // The mask, and what the detail adds to it.
};

// The lights so far, as the radiance of a white surface.
struct Dota2Lights {
  vec3 diffuse;
  vec3 highlight;
  vec3 sun; // The strongest light, unshadowed.
  vec2 shade; // Cast shadow weighted toward the strongest light, and the sum of the weights.
};

// The terms of the result, kept for the debug views. The first two lack the surface's colour.
struct Dota2Terms {
  vec3 diffuse;
  vec3 ambient;
  vec3 specular;
  vec3 reflection;
  vec3 rim;
};

Dota2Masks dota2Masks;
Dota2Surface dota2Surface;
Dota2Lights dota2Lights;
Dota2Terms dota2Terms;

void dota2AddDetail() {
  float amount = dota2Masks.detail * dota2DetailBlendFactor;
  vec2 uv = dota2DetailTextureUv();
  // Most of a hero has no detail, so the read is skipped there. Derivatives must be taken before that branch.
  float level = dota2MipLevel(dFdx(uv) * dota2DetailSize, dFdy(uv) * dota2DetailSize);
  vec4 detail = vec4(0.0);
  if (amount > 0.0) {
    detail = dota2DetailTextureLod(uv + dota2DetailOffset, level);
  }
#ifdef DOTA2_DETAIL_MODE_MULTIPLY
  dota2Surface.color *= max(mix(vec3(1.0), 2.0 * detail.rgb * dota2DetailColor, amount), 0.0);
#else
  dota2Surface.color += amount * detail.rgb * dota2DetailColor;
#endif
#ifdef DOTA2_DETAIL_MODE_ADD_SELF_ILLUM
  dota2Surface.selfIllum = min(dota2Surface.selfIllum + amount * detail.a, 1.0);
#endif
}

void dota2_surface() {
  vec4 painted = dota2Masks1Texture();
  vec4 a = max(painted, vec4(dota2DetailBlendToFull, dota2DiffuseWarpBlendToFull, dota2MetalnessBlendToFull, dota2SelfIllumBlendToFull));
  vec4 b = max(dota2Masks2Texture(), vec4(dota2SpecularBlendToFull, dota2RimBlendToFull, dota2TintBlendToFull, dota2SpecularExponentBlendToFull));
  dota2Masks = Dota2Masks(a.r, a.g, a.b, a.a, b.r, b.g, b.b, b.a);

  float NoV = dot(cmSurface.normal, cmSurface.toEye);
  dota2Surface = Dota2Surface(cmSurface.albedo, vec3(0.0), 2.0 * NoV * cmSurface.normal - cmSurface.toEye, a.a);
#ifdef DOTA2_FRESNEL_WARP_TEXTURE
  dota2Surface.fresnel = dota2FresnelWarpTexture(vec2(NoV, 0.5)).rgb;
#else
  dota2Surface.fresnel = dota2StockFresnel(vec2(NoV, 0.5)).rgb;
#endif
#ifdef DOTA2_DETAIL_TEXTURE
  dota2AddDetail();
#endif
#ifdef DOTA2_COLOR_WARP_TEXTURE
  vec3 warped = dota2ColorWarpTexture(pow(max(dota2Surface.color, 1e-6), vec3(1.0 / 2.2))).rgb;
  dota2Surface.color = mix(dota2Surface.color, warped, dota2Surface.fresnel.g * painted.g);
#endif
  dota2Lights = Dota2Lights(vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0));
}

vec3 dota2Warp(float halfLambert) {
  vec3 warped = vec3(halfLambert);
#ifdef DOTA2_DIFFUSE_WARP_TEXTURE
  warped = dota2DiffuseWarpTexture(vec2(halfLambert, dota2Row(dota2Masks.warp, dota2TopRows.x))).rgb;
#ifdef DOTA2_DIFFUSE_WARP_MODE_BLEND
  warped = mix(vec3(halfLambert), warped, dota2Masks.warp);
#endif
#endif
  return warped;
}

vec3 dota2Highlight(vec3 toLight, float NoL) {
  float alignment = dot(dota2Surface.reflected, toLight);
#ifdef DOTA2_HIGHLIGHT_MODEL_BLINN_PHONG
  alignment = dot(cmSurface.normal, cmNormalize(toLight + cmSurface.toEye));
#endif
  vec3 highlight = vec3(dota2Phong(NoL, alignment, dota2Masks.exponent * dota2SpecularExponent));
#ifdef DOTA2_SPECULAR_WARP_TEXTURE
  highlight = dota2SpecularWarpTexture(vec2(alignment, dota2Row(dota2Masks.exponent, dota2TopRows.y))).rgb;
#endif
  return highlight;
}

void dota2_light() {
  vec3 light = cmLight.color * (1.0 / PI);
  float shadow = cmLight.shadow;
#ifdef DOTA2_SHADOW_TOLERANCE
  shadow = min(cmShadowFloor + (shadow - cmShadowFloor) / (1.0 - dota2ShadowTolerance), 1.0);
#endif
  // Lambert is black where a mesh starts to shadow itself, but half-Lambert is half lit and would show every texel.
  if (cmHasShadowMap && dota2ShadowFade > 0.0) {
    float facing = dot(cmSurface.geometricNormal, cmLight.direction);
    shadow = min(shadow, mix(cmShadowFloor, 1.0, smoothstep(0.0, dota2ShadowFade, facing)));
  }
#ifdef DOTA2_SHADOWS_AFTER_WARP
  dota2Lights.diffuse += light * dota2Warp(dota2HalfLambert(cmLight.facing)) * shadow;
#else
  dota2Lights.diffuse += light * dota2Warp(dota2HalfLambert(cmLight.facing) * shadow);
#endif
  dota2Lights.highlight += light * dota2Highlight(cmLight.direction, cmLight.facing) * mix(1.0, shadow, dota2SpecularShadowing);
  dota2Lights.sun = max(dota2Lights.sun, light);
  dota2Lights.shade += vec2(1.0 - shadow, 1.0) * dot(light, light);
}

// The game always has a sun. Where direct light is under a quarter of the ambient, the ambient's strongest direction
// stands in for it, so that the highlight, rim and warp survive. Returns what the warp changes in the ambient light.
vec3 dota2StandInForSun() {
  float direct = 4.0 * cmLuminance(dota2Lights.sun);
  vec3 change = vec3(0.0);
  // The swing is at most twice the mean, so a sunlit pixel need not find the direction.
  if (direct < 3.0 * cmLuminance(cmAmbient().mean)) {
    CmAmbient ambient = cmAmbient();
    vec3 peak = ambient.mean + ambient.swing;
    float share = max(1.0 - direct / max(cmLuminance(peak), 1e-6), 0.0);
    float NoL = dot(cmSurface.normal, ambient.direction);
    float halfLambert = dota2HalfLambert(NoL);
    dota2Lights.highlight += share * peak * dota2Highlight(ambient.direction, NoL);
    dota2Lights.sun += share * peak;
    // mean + swing * N.L is a constant plus a half-Lambert light of twice the swing.
    change = share * 2.0 * ambient.swing * (dota2Warp(halfLambert) - halfLambert);
  }
  return change;
}

vec3 dota2Ambient() {
  vec3 normal = cmSurface.normal;
  vec3 ambient = vec3(0.0);
#ifdef SHADOWS
  float shade = dota2Lights.shade.x / max(dota2Lights.shade.y, 1e-30);
  ambient += mix(dota2ShadowGroundColor, dota2ShadowSkyColor, dota2HalfLambert(normal.y)) * shade;
#endif
#ifdef DOTA2_AMBIENT_COLOR
  ambient += dota2AmbientColor * max(dot(normal, cmNormalize(dota2AmbientDirection)), 0.0);
#endif
#ifdef CM_AMBIENT
  ambient += max(cmAmbientLight(normal) + dota2StandInForSun(), 0.0);
#endif
  return ambient * dota2AmbientScale;
}

vec3 dota2Reflection(vec3 specularTint) {
  vec3 direction = dota2Surface.reflected;
  vec3 reflection = vec3(0.0);
#ifdef DOTA2_CUBE_MAP_TEXTURE
#ifdef CM_RIGHT_HANDED
  direction.z = -direction.z;
#endif
  reflection = dota2CubeMapTextureAt(direction).rgb;
#ifdef DOTA2_MASK_CUBE_MAP_BY_METALNESS
  reflection *= dota2Masks.metalness;
#else
  reflection *= specularTint;
#endif
#elif defined(CM_AMBIENT)
  // Metal has no diffuse light, so without a cube map it would stand black in a lit scene.
  reflection = cmAmbientLight(direction) * cmSurface.albedo * dota2Masks.metalness;
#endif
  return reflection * dota2CubeMapScale * dota2CubeMapMaskTexture().g;
}

void dota2_compose() {
  Dota2Masks masks = dota2Masks;
  vec3 ambient = dota2Ambient();
  vec3 specularTint = masks.specular * mix(cmSurface.albedo, dota2SpecularColor, masks.tint) * max(dota2Surface.fresnel.b, masks.metalness);
  vec3 rim = dota2Lights.sun * dota2RimColor * (dota2RimScale * masks.rim * dota2Surface.fresnel.r * max(cmSurface.normal.y, 0.0));
  dota2Terms = Dota2Terms(dota2Lights.diffuse, ambient, dota2Lights.highlight * dota2SpecularScale * specularTint, dota2Reflection(specularTint), rim);

  vec3 albedo = dota2Surface.color * dota2ObjectTint * ((1.0 - masks.metalness) * (1.0 - dota2Surface.selfIllum) * dota2IlluminationScale);
  cmShading.diffuse = dota2Terms.diffuse * albedo;
  cmShading.ambient = ambient * albedo;
  cmShading.specular = mix((dota2Terms.specular + dota2Terms.reflection) * dota2IlluminationScale + rim, dota2Surface.color, dota2Surface.selfIllum);
}

// Terms are light, so they pass through exposure and gamma.
void dota2_finish() {
#if defined(DOTA2_DEBUG_VIEW_COLOR)
  cmShading.color = dota2Surface.color;
#elif defined(DOTA2_DEBUG_VIEW_DIFFUSE)
  cmShading.color = dota2Terms.diffuse;
#elif defined(DOTA2_DEBUG_VIEW_AMBIENT)
  cmShading.color = dota2Terms.ambient;
#elif defined(DOTA2_DEBUG_VIEW_SPECULAR)
  cmShading.color = dota2Terms.specular;
#elif defined(DOTA2_DEBUG_VIEW_REFLECTION)
  cmShading.color = dota2Terms.reflection;
#elif defined(DOTA2_DEBUG_VIEW_RIM)
  cmShading.color = dota2Terms.rim;
#elif defined(DOTA2_DEBUG_VIEW_SELF_ILLUM)
  cmShading.color = dota2Surface.color * dota2Surface.selfIllum;
#endif
}

// Masks are data, so they show as they were painted.
void dota2_output() {
#if defined(DOTA2_DEBUG_VIEW_DETAIL_MASK)
  cmShading.color = vec3(dota2Masks.detail);
#elif defined(DOTA2_DEBUG_VIEW_DIFFUSE_WARP_MASK)
  cmShading.color = vec3(dota2Masks.warp);
#elif defined(DOTA2_DEBUG_VIEW_METALNESS_MASK)
  cmShading.color = vec3(dota2Masks.metalness);
#elif defined(DOTA2_DEBUG_VIEW_SELF_ILLUM_MASK)
  cmShading.color = vec3(dota2Masks.selfIllum);
#elif defined(DOTA2_DEBUG_VIEW_SPECULAR_MASK)
  cmShading.color = vec3(dota2Masks.specular);
#elif defined(DOTA2_DEBUG_VIEW_RIM_MASK)
  cmShading.color = vec3(dota2Masks.rim);
#elif defined(DOTA2_DEBUG_VIEW_TINT_BY_BASE_MASK)
  cmShading.color = vec3(dota2Masks.tint);
#elif defined(DOTA2_DEBUG_VIEW_SPECULAR_EXPONENT)
  cmShading.color = vec3(dota2Masks.exponent);
#elif defined(DOTA2_DEBUG_VIEW_NORMAL)
  cmShading.color = 0.5 * cmSurface.normal + 0.5;
#elif defined(DOTA2_DEBUG_VIEW_FRESNEL)
  cmShading.color = dota2Surface.fresnel;
#endif
}
