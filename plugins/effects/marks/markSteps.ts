import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import marks from "./marks.glsl.js";

// `effectsArea` is the part of the view to cover: its lower corner and its size, from 0 to 1.
const glsl = (main: string) => ({
  vertexShader: `attribute vec2 position;uniform vec4 effectsArea;varying vec2 vPlace;
void main(){vPlace=effectsArea.xy+(position*.5+.5)*effectsArea.zw;gl_Position=vec4(vPlace*2.-1.,0.,1.);}`,
  fragmentShader: `varying vec2 vPlace;
uniform highp sampler2D mask;
uniform highp sampler2D depths;
uniform highp sampler2D rows;
#define AT(t) texelFetch(t,clamp(ivec2(p),ivec2(0),textureSize(t,0)-1),0)
float effectsMaskAlpha(vec2 p){return AT(mask).a;}
float effectsMaskDepth(vec2 p){return AT(depths).r;}
vec4 effectsRowAt(vec2 p){return AT(rows);}
${marks.glsl}
void main(){gl_FragColor=${main}(floor(vPlace*effectsFrame.xy));${main === first ? "" : "gl_FragDepth=effectsInkDepth;"}}`,
});

const load = (texture: string) => `textureLoad(${texture},vec2i(clamp(p,vec2f(0.),uniforms.effectsFrame.xy-1.)),0)`;

const wgsl = (main: string) => ({
  vertexShader: `attribute position: vec2f;
uniform effectsArea: vec4f;
varying vPlace: vec2f;
@vertex
fn main(input: VertexInputs)->FragmentInputs {
vertexOutputs.vPlace=uniforms.effectsArea.xy+(vertexInputs.position*.5+.5)*uniforms.effectsArea.zw;
vertexOutputs.position=vec4f(vertexOutputs.vPlace*2.-1.,0.,1.);
}`,
  fragmentShader: `varying vPlace: vec2f;
${main === first ? "var mask: texture_2d<f32>;\nvar depths: texture_depth_2d;" : "var rows: texture_2d<f32>;"}
fn effectsMaskAlpha(p:vec2f)->f32{return ${main === first ? `${load("mask")}.a` : "0."};}
fn effectsMaskDepth(p:vec2f)->f32{return ${main === first ? load("depths") : "0."};}
fn effectsRowAt(p:vec2f)->vec4f{return ${main === first ? "vec4f()" : load("rows")};}
${marks.wgsl}
@fragment
fn main(input: FragmentInputs)->FragmentOutputs {
fragmentOutputs.color=${main}(floor(fragmentInputs.vPlace*uniforms.effectsFrame.xy));
${main === first ? "" : "fragmentOutputs.fragDepth=effectsInkDepth;"}
}`,
});

const first = "effectsSearchRow";

export type MarkSteps = Record<"searchRows" | "selection" | "occluded", EffectWrapper>;

/** The shaders of marks.glsl. The first fills a buffer, from which the other two draw into the scene. */
export function createMarkSteps(engine: AbstractEngine): MarkSteps {
  const create = (name: string) =>
    new EffectWrapper({
      engine,
      name,
      ...(engine.isWebGPU ? wgsl : glsl)(name),
      uniformNames: ["effectsArea", "effectsFrame", "effectsPull", "effectsInk"],
      samplerNames: name === first ? ["mask", "depths"] : ["rows"],
      shaderLanguage: +engine.isWebGPU,
    });
  return { searchRows: create(first), selection: create("effectsSelection"), occluded: create("effectsOccluded") };
}
