import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import { includesOf } from "../../../src/shading/chunk.js";
import screen from "./screen.glsl.js";

const library = (language: "glsl" | "wgsl") =>
  [...includesOf([screen]), screen].map((chunk) => chunk[language]).join("\n");

const glsl = (step: string, writesDepth: boolean) => ({
  vertexShader: `attribute vec2 position;varying vec2 vPlace;
void main(){vPlace=position*.5+.5;gl_Position=vec4(position,0.,1.);}`,
  fragmentShader: `varying vec2 vPlace;
uniform highp sampler2D regions;
uniform highp sampler2D pieces;
#define AT(t) texelFetch(t,clamp(ivec2(p),ivec2(0),textureSize(t,0)-1),0)
vec4 outlineRegionAt(vec2 p){return AT(regions);}
vec4 outlinePieceAt(vec2 p){return AT(pieces);}
${library("glsl")}
void main(){gl_FragColor=${step}(floor(vPlace*outlineFrame.xy));${writesDepth ? "gl_FragDepth=outlineInkDepth;" : ""}}`,
});

const load = (texture: string) =>
  `(p:vec2f)->vec4f{return textureLoad(${texture},vec2i(clamp(p,vec2f(0.),uniforms.outlineFrame.xy-1.)),0);}`;

const wgsl = (step: string, writesDepth: boolean) => ({
  vertexShader: `attribute position: vec2f;
varying vPlace: vec2f;
@vertex
fn main(input: VertexInputs)->FragmentInputs {
vertexOutputs.vPlace=vertexInputs.position*.5+.5;vertexOutputs.position=vec4f(vertexInputs.position,0.,1.);
}`,
  fragmentShader: `varying vPlace: vec2f;
var regions: texture_2d<f32>;
var pieces: texture_2d<f32>;
fn outlineRegionAt${load("regions")}
fn outlinePieceAt${load("pieces")}
${library("wgsl")}
@fragment
fn main(input: FragmentInputs)->FragmentOutputs {
fragmentOutputs.color=${step}(floor(fragmentInputs.vPlace*uniforms.outlineFrame.xy));
${writesDepth ? "fragmentOutputs.fragDepth=outlineInkDepth;" : ""}
}`,
});

/** The full-screen shaders of screen.glsl, in order. The last draws into the scene. */
export const createScreenSteps = (engine: AbstractEngine): EffectWrapper[] =>
  ["outlineFind", "outlineSmooth", "outlineWiden", "outlineInk"].map(
    (name) =>
      new EffectWrapper({
        engine,
        name,
        ...(engine.isWebGPU ? wgsl : glsl)(name, name === "outlineInk"),
        uniformNames: ["outlineFrame", "outlineProjection", "outlineLogDepth", "outlineOpacity"],
        samplerNames: ["regions", "pieces"],
        shaderLanguage: +engine.isWebGPU,
      }),
  );
