// Lets a feature discard pixels in the passes that draw a mesh without its material, and so without any plugin.
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

export interface PassCode {
  /** Starts the names of the two functions. */
  readonly name: string;
  readonly defines: readonly string[];
  readonly uniforms: readonly string[];
  readonly samplers: readonly string[];
  /** The UV set to pass, counted from 1, or 0 for none. */
  readonly uvSet: number;
  /** Defines `void <name>PassVertex(vec3 position, vec3 worldPosition, vec2 uv, float instance)`. */
  readonly vertex: string;
  /** Defines `bool <name>PassDiscards(vec2 pixel)`. */
  readonly fragment: string;
}

export interface PassExtension {
  /** Another number asks for other code. */
  variantOf(mesh: Mesh): number;
  codeOf(isBatch: boolean, variant: number, wgsl: boolean): PassCode;
  /** @param isDepth true for a camera's depth or geometry buffer, false for shadows and glow */
  bind(effect: Effect, subMesh: SubMesh, isDepth: boolean): void;
}

const depthShaders: readonly unknown[] = ["depth", "geometry"];
const shaders = [...depthShaders, "shadowMap", "glowMapGeneration"];

function extend(stock: Effect, code: PassCode): Effect {
  const { shaderLanguage } = stock;
  const wgsl = !!+shaderLanguage;
  const attributes = stock.getAttributesNames();
  const uv = code.uvSet > 1 ? `uv${code.uvSet}` : "uv";
  const addsUv = code.uvSet > 0 && !attributes.includes(uv);
  const uvDeclaration = !addsUv ? "" : wgsl ? `attribute ${uv}: vec2f;` : `attribute vec2 ${uv};`;
  const [inputs, instance, pixel] = wgsl
    ? ["vertexInputs.", "f32(vertexInputs.instanceIndex)", "fragmentInputs.position"]
    : ["", "float(gl_InstanceID)", "gl_FragCoord"];
  const sources = ShaderStore.GetShadersStore(shaderLanguage);
  // All these shaders apply clip planes, in each stage at a place where what is needed here is known.
  const insert = (stage: string, definitions: string, anchor: string, statement: string) =>
    sources[`${stock.name as string}${stage}Shader`]
      .replace(/^(void main|@vertex|@fragment)/m, (main) => `${definitions}\n${main}`)
      .replace(anchor, `${anchor}\n${statement}`);
  const call = `${code.name}PassVertex(positionUpdated,worldPos.xyz,${code.uvSet ? inputs + uv : "vec2(0.)"},${instance});`;
  const discard = `if(${code.name}PassDiscards(${pixel}.xy)){discard;}`;
  const token = `${stock.name as string}-${code.name}-${code.uvSet}`;
  const engine = stock.getEngine();
  return engine.createEffect(
    {
      vertexSource: insert("Vertex", `${uvDeclaration}\n${code.vertex}`, "#include<clipPlaneVertex>", call),
      fragmentSource: insert("Pixel", code.fragment, "#include<clipPlaneFragment>", discard),
      vertexToken: token,
      fragmentToken: token,
    },
    {
      attributes: addsUv ? [...attributes, uv] : attributes,
      uniformsNames: [...stock.getUniformNames(), ...code.uniforms],
      uniformBuffersNames: stock.getUniformBuffersNames(),
      samplers: [...stock.getSamplers(), ...code.samplers],
      defines: [stock.defines, ...code.defines.map((name) => `#define ${name}`)].join("\n"),
      indexParameters: stock.getIndexParameters() as unknown,
      shaderLanguage,
      fallbacks: null,
      onCompiled: null,
      onError: null,
    },
    engine,
  );
}

interface Swap {
  readonly stock: Effect;
  readonly extended: Effect;
  readonly variant: number;
  isInPlace: boolean;
}

function undo({ stock, extended, isInPlace }: Swap, wrapper: DrawWrapper): void {
  if (wrapper.effect === extended) wrapper.setEffect(stock);
  // A disposed wrapper has released the shader that it held.
  (isInPlace && !wrapper.effect ? stock : extended).dispose();
}

/**
 * Extends a mesh's shadow, depth, geometry and glow shaders as they are drawn. Babylon's own is used until the new one
 * is compiled, and then Babylon binds the new one as if it were its own.
 * @returns a function that ends this
 */
export function extendStockPasses(mesh: Mesh, extension: PassExtension): () => void {
  const swaps = new Map<DrawWrapper, Swap>();
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const original = mesh._processRendering;

  const forget = (wrapper: DrawWrapper) => {
    const swap = swaps.get(wrapper);
    if (swaps.delete(wrapper)) undo(swap!, wrapper);
  };
  const renew = (wrapper: DrawWrapper, isBatch: boolean) => {
    let swap = swaps.get(wrapper);
    const stock = swap?.extended === wrapper.effect ? swap.stock : wrapper.effect!;
    if (!shaders.includes(stock.name)) return;
    const variant = extension.variantOf(mesh);
    if (swap?.stock !== stock || swap.variant !== variant) {
      forget(wrapper);
      const extended = extend(stock, extension.codeOf(isBatch, variant, !!+stock.shaderLanguage));
      swaps.set(wrapper, (swap = { stock, extended, variant, isInPlace: false }));
    }
    if (wrapper.effect === swap.extended || !swap.extended.isReady()) return;
    wrapper.setEffect(swap.extended);
    swap.isInPlace = true;
  };

  mesh._processRendering = (placed, subMesh, effect, fillMode, batch, isBatch, onBeforeDraw, material) => {
    const wrapper = subMesh._getDrawWrapper();
    const swap = wrapper && swaps.get(wrapper);
    if (swap?.extended === effect) extension.bind(effect, subMesh, depthShaders.includes(swap.stock.name));
    original.call(mesh, placed, subMesh, effect, fillMode, batch, isBatch, onBeforeDraw, material);
    // Only now, since WebGL binds a program as it finishes compiling it.
    if (wrapper?.effect === effect) renew(wrapper, isBatch);
    return mesh;
  };
  return () => {
    mesh._processRendering = original;
    for (const wrapper of swaps.keys()) forget(wrapper);
  };
}
