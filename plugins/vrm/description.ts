// What an avatar is made from: VRM 1.0 with every default filled in. It is JSON in the metadata of the avatar's nodes,
// which Babylon copies and saves with them. Nodes and materials are given by their indices in the file.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import type { VrmMeta } from "./file/meta.js";
import type { VrmBoneName } from "./roles.js";

export const avatarName = "VrmAvatar";

export const colorTypes = ["color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor"] as const;

export interface MaterialBind {
  material: number;
  type: (typeof colorTypes)[number] | "textureTransform";
  /** A linear colour with alpha, or a texture's scale and offset. Null leaves that number alone. */
  target: (number | null)[];
}

export interface Expression {
  name: string;
  isBinary: boolean;
  /** In the order of `groups`. */
  overrides: ("none" | "block" | "blend")[];
  morphs: { node: number; index: number; weight: number }[];
  materials: MaterialBind[];
}

/** The largest angle in degrees that a map takes in, and what it gives there. */
export type RangeMap = [inputMaxValue: number, outputScale: number];

export interface LookAt extends Record<"inner" | "outer" | "down" | "up", RangeMap> {
  type: "bone" | "expression";
  offset: number[];
}

export interface Constraint {
  node: number;
  source: number;
  type: "rotation" | "roll" | "aim";
  axis: number[];
  weight: number;
}

export interface SpringCollider {
  node: number;
  shape: "sphere" | "capsule" | "plane";
  offset: number[];
  tail: number[];
  normal: number[];
  radius: number;
  inside: boolean;
}

export interface Joint extends Record<"stiffness" | "dragForce" | "gravityPower" | "hitRadius", number> {
  node: number;
  gravityDir: number[];
  /** The node that the joint aims at, or else null for the leaf of a 0.x chain. */
  next: number | null;
  center: number | null;
  colliders: number[];
}

export type FirstPersonType = "auto" | "both" | "thirdPersonOnly" | "firstPersonOnly";

export interface Description {
  format: number;
  specVersion: "0.x" | "1.0";
  /** Without its `version`: Babylon would take a `data:` scene with that word and "asset" for glTF. */
  meta: VrmMeta;
  metaVersion: string | undefined;
  bones: Partial<Record<VrmBoneName, number>>;
  expressions: Expression[];
  lookAt: LookAt;
  firstPerson: Record<number, FirstPersonType>;
  /** Each after those that it depends on. */
  constraints: Constraint[];
  colliders: SpringCollider[];
  joints: Joint[];
}

/** What is kept under `metadata.vrm`. */
export interface Mark {
  /** On the root. */
  avatar?: Description;
  /** On a node: its index, and its rotation and position at rest. */
  node?: number;
  rest?: number[];
  /** On a mesh: the node that it is a primitive of, and its material. */
  primitiveOf?: number;
  material?: number;
  /** On a mesh that the wearer's camera draws in place of another. */
  isHeadless?: boolean;
  /** On a material or texture, while an expression changes it: the values that it returns to. */
  bases?: Record<string, number[] | undefined>;
}

interface Marked {
  metadata?: unknown;
}

const noMark: Mark = {};

/** An instance has the mark of its source. */
export function markOf(object: Marked): Mark {
  const own = (object.metadata as { vrm?: Mark } | null)?.vrm;
  return own ?? ((object as AbstractMesh).isAnInstance ? markOf(sourceOf(object as AbstractMesh)) : noMark);
}

/** Copies share their metadata, so it is replaced and never changed. */
export function addMark(object: Marked, mark: Mark): void {
  object.metadata = { ...(object.metadata as object), vrm: { ...markOf(object), ...mark } };
}
