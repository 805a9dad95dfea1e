import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { BuildAtlas } from "../modelling/atlas.js";
import { BakeClip, type ChannelBinding } from "../modelling/clip.js";
import { CreateMaterial } from "../modelling/painting.js";
import { Rig } from "../modelling/rig.js";
import { AddMorphTarget, CreateSkinnedMesh } from "../modelling/skinnedMesh.js";
import { Surface } from "../modelling/surface.js";
import { BuildOuterwear } from "./cape.js";
import { Clips, type FaceChannel } from "./clips.js";
import { BuildEyes, BuildLinework, PaintEye } from "./features.js";
import { BuildLeather, BuildMetal } from "./gear.js";
import { BuildHair, PaintHair } from "./hair.js";
import { BuildEars, BuildHead, PaintFace } from "./head.js";
import { Joints } from "./joints.js";
import { BuildBareSkin } from "./limbs.js";
import { Palette } from "./palette.js";
import { BuildTunic } from "./tunic.js";

/** What {@link CreateDemoCharacter} adds to a scene. */
export interface DemoCharacter {
  root: TransformNode;
  /** Each has a PBRMaterial of its own name. Those whose name starts with "eyes" are open decals: do not outline them. */
  meshes: Mesh[];
  skeleton: Skeleton;
  /** In the bind pose its axes are the model's, so the face looks along its -z. */
  headBone: Bone;
  /** "idle", "wave" and "walk", all stopped. */
  animationGroups: AnimationGroup[];
}

/** Builds a rigged chibi adventurer, 1.3 units tall, who stands on y = 0 and faces -z. */
export function CreateDemoCharacter(scene: Scene): DemoCharacter {
  const root = new TransformNode("adventurer", scene);
  const rig = new Rig("adventurer", Joints, scene);
  const meshes: Mesh[] = [];
  const addMesh = (name: string, surface: Surface, albedo: Texture | string, roughness: number) => {
    const mesh = CreateSkinnedMesh(name, surface, rig);
    mesh.material = CreateMaterial(name, albedo, roughness, scene);
    mesh.parent = root;
    meshes.push(mesh);
    return mesh;
  };

  const cloth = BuildAtlas("cloth", [1024, 2048], [...BuildTunic(rig), ...BuildOuterwear()], scene);
  const leather = BuildAtlas("leather", [512, 1024], BuildLeather(rig), scene);
  const iris = PaintEye(scene);
  addMesh("skin", Surface.Join([BuildBareSkin(rig), BuildEars()]), Palette.skin, 0.7);
  addMesh("face", BuildHead(), PaintFace(scene), 0.7);
  const eyes = addMesh("eyes", BuildEyes(), iris, 0.5);
  const linework = addMesh("eyesLinework", BuildLinework(), "#ffffff", 1);
  addMesh("hair", BuildHair(), PaintHair(scene), 0.5);
  addMesh("cloth", cloth.surface, cloth.texture, 0.9);
  addMesh("leather", leather.surface, leather.texture, 0.55);
  addMesh("metal", BuildMetal(), Palette.gold, 0.3);

  const morph = (mesh: Mesh, channel: "blink" | "smile", build: typeof BuildEyes): ChannelBinding<FaceChannel> => ({
    channel,
    target: AddMorphTarget(mesh, channel, build({ [channel]: 1 })),
    property: "influence",
  });
  const bindings: ChannelBinding<FaceChannel>[] = [
    morph(eyes, "blink", BuildEyes),
    morph(linework, "blink", BuildLinework),
    morph(linework, "smile", BuildLinework),
    { channel: "gaze", target: iris, property: "uOffset" },
  ];
  const animationGroups = Clips.map((clip) => BakeClip(clip, rig, bindings));
  return { root, meshes, skeleton: rig.skeleton, headBone: rig.bone("head"), animationGroups };
}
