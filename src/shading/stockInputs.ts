// Inputs of Babylon's shaders that the hooks do not offer. A plugin lists those it needs in its `insertions`.
import type { Insertion } from "./anchors.js";

const file = "pbrPixelShader";

/** What stockInputs.glsl declares as `extern`. GLSL gets macros, which may come before the names that they use. */
export const stockInputInsertion = (wgsl: boolean): Insertion => ({
  file,
  anchor: wgsl ? "CUSTOM_FRAGMENT_DEFINITIONS" : "CUSTOM_FRAGMENT_BEGIN",
  code: wgsl
    ? `fn cmPixel()->vec2f{return fragmentInputs.position.xy;}
#ifdef REFLECTIONMAP_3D
fn cmRadianceTexel(n:vec3f,level:f32)->vec4f{return textureSampleLevel(reflectionSampler,reflectionSamplerSampler,n,level);}
#endif`
    : "#define cmPixel() gl_FragCoord.xy\n#define cmRadianceTexel(n,level) textureLod(reflectionSampler,n,level)",
});

/**
 * Under `define`, and before `surface`, calls `receiver(texel, blurred)` with the albedo texture's undecoded colour at
 * this pixel and at the mip level that the uniform `level` holds.
 */
export function albedoBlurInsertion(define: string, receiver: string, level: string, wgsl: boolean): Insertion {
  const blurred = wgsl
    ? `textureSampleLevel(albedoSampler,albedoSamplerSampler,fragmentInputs.vAlbedoUV+uvOffset,uniforms.${level})`
    : `textureLod(albedoSampler,vAlbedoUV+uvOffset,${level})`;
  return {
    file,
    anchor: "albedoOpacityOut=albedoOpacityBlock(",
    code: `#if defined(${define}) && defined(ALBEDO)
${receiver}(albedoTexture.rgb,${blurred}.rgb);
#endif
albedoOpacityOut = albedoOpacityBlock(`,
  };
}
