// Without uniform buffers, each stage of Babylon's shaders declares only the uniforms that its own code reads.
import { defined, inFragment, inVertex, type Insertion } from "./insertion.js";

/** Declares those that plugins read too. `view` is declared under a condition that differs between versions. */
export const plainUniformInsertions = (): Insertion[] => [
  inVertex("DEFINITIONS", defined("CM_ACTIVE", "uniform mat4 projection;")),
  inFragment(
    "BEGIN",
    defined(
      "CM_ACTIVE",
      "uniform highp mat4 view;uniform highp mat4 projection;uniform highp mat4 viewProjection;" +
        defined("REFLECTION", "", "uniform highp mat4 reflectionMatrix;uniform highp vec2 vReflectionInfos;"),
    ),
  ),
  {
    file: "pbrFragmentDeclaration",
    anchor: "uniform mat4 view;",
    code: defined("CM_ACTIVE", "", "uniform  mat4 view;"),
  },
];
