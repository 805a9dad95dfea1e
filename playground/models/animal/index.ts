import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { BakeClip, type Clip } from "../modelling/clip.js";
import { Bump, Tau } from "../modelling/curves.js";
import { CreateMaterial } from "../modelling/painting.js";
import { Rig, type Joint } from "../modelling/rig.js";
import { CreateSkinnedMesh } from "../modelling/skinnedMesh.js";
import type { Surface } from "../modelling/surface.js";
import { BuildCoat, BuildFeatures, FurLength } from "./body.js";

/** What {@link CreateDemoAnimal} adds to a scene. */
export interface DemoAnimal {
  root: TransformNode;
  /** The mesh to grow fur on, with `lengthFromVertexAlpha`. */
  coat: Mesh;
  /** The coat, and the eyes and nose. */
  meshes: Mesh[];
  /** "idle", stopped. */
  animationGroups: AnimationGroup[];
}

const Joints: Joint[] = [
  { name: "hips", offset: [0, 0.15, 0.05] },
  { name: "chest", parent: "hips", offset: [0, 0.2, -0.05] },
  { name: "head", parent: "chest", offset: [0, 0.27, -0.06] },
  { name: "ear.L", parent: "head", offset: [0.17, 0.27, 0] },
  { name: "tail", parent: "hips", offset: [-0.08, -0.04, 0.28] },
  { name: "tailTip", parent: "tail", offset: [-0.42, 0.1, -0.02] },
];

const Idle: Clip = {
  name: "idle",
  seconds: 5,
  poseAt: (phase) => {
    const wave = (turns: number, delay = 0) => Math.sin(Tau * (turns * phase - delay));
    return {
      shift: [0, 0, 0],
      angles: {
        chest: [1.5 * wave(2), 0, 1.5 * wave(1)],
        head: [2 * wave(2, 0.15), 12 * wave(1, 0.2), 9 * wave(1)],
        "ear.L": [0, 0, -16 * Bump(0.6, 0.03, phase)],
        "ear.R": [0, 0, 16 * Bump(0.1, 0.03, phase)],
        tail: [0, 9 * wave(2), 0],
        tailTip: [8 * wave(2, 0.3), 0, 11 * wave(2, 0.2)],
      },
      channels: {},
    };
  },
};

/** Builds a rigged red panda cub, 1.1 units tall, who sits on y = 0 and faces -z. */
export function CreateDemoAnimal(scene: Scene): DemoAnimal {
  const root = new TransformNode("red panda", scene);
  const rig = new Rig("red panda", Joints, scene);
  const addMesh = (name: string, surface: Surface, roughness: number) =>
    Object.assign(CreateSkinnedMesh(name, surface, rig), {
      material: CreateMaterial(name, "#ffffff", roughness, scene),
      parent: root,
    });
  const surface = BuildCoat();
  const coat = addMesh("coat", surface, 0.7);
  coat.setVerticesData(
    "color",
    surface.vertices.flatMap(({ color, position }) => [...color!.asArray(), FurLength(position)]),
  );
  const features = addMesh("eyes", BuildFeatures(), 0.2);
  return { root, coat, meshes: [coat, features], animationGroups: [BakeClip(Idle, rig)] };
}
