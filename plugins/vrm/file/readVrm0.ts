// The extension of VRM 0.x, converted to 1.0 by the rules of UniVRM's migration.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { PropertyReader } from "../../../src/gltf/propertyReader.js";
import { flag } from "../../../src/parameters/parameter.js";
import type { Expression, FirstPersonType, LookAt, MaterialBind, SpringCollider } from "../description.js";
import { groups, presets } from "../expressionNames.js";
import { roleOfVrm0 } from "../roles.js";
import { readMeta0 } from "./meta.js";
import { eyeOffset, readForces, readRangeMaps, type Parts } from "./readVrm1.js";
import { numberOf, type VrmFile } from "./vrmFile.js";

/** The presets that 1.0 renamed. The others differ only in case. */
const renamed = { joy: "happy", sorrow: "sad", fun: "relaxed", blink_l: "blinkLeft", blink_r: "blinkRight" };
const vowels = { a: "aa", i: "ih", u: "ou", e: "ee", o: "oh" };

const colorTypes = /* @__PURE__ */ new Map<string, MaterialBind["type"]>([
  ["_Color", "color"],
  ["_EmissionColor", "emissionColor"],
  ["_ShadeColor", "shadeColor"],
  ["_RimColor", "rimColor"],
  ["_OutlineColor", "outlineColor"],
]);

/** Vectors within the extension are in Unity's axes, whose z is the other way. */
function vectorOf(reader: PropertyReader, name: string, initial = [0, 0, 0]): number[] {
  if (!reader.has(name)) return initial;
  const [x, y, z] = ["x", "y", "z"].map((axis) => numberOf(reader.child(name), axis, 0));
  return [x, y, -z];
}

/** A bind or annotation names a mesh, and so means every node that shows it. */
function nodesOfMesh(file: VrmFile, reader: PropertyReader): number[] {
  const mesh = file.index(reader, "mesh", "meshes", file.gltf.meshes?.length ?? 0);
  return file.nodes.flatMap((node, index) => (mesh !== undefined && node.mesh === mesh ? index : []));
}

function convertValue(property: string, [a, b, c, d = 1]: number[]): Omit<MaterialBind, "material"> | undefined {
  const type = colorTypes.get(property);
  if (type) {
    // Unity keeps HDR colours linear.
    const color = type === "emissionColor" ? [a, b, c] : new Color3(a, b, c).toLinearSpace(true).asArray();
    return { type, target: [...color, d] };
  }
  // The ending _S changes only u, and _T only v, which runs upward in Unity.
  const axis = /^_MainTex_ST(_[ST])?$/.exec(property);
  if (!axis) return undefined;
  const kept = (value: number, at: number) => (axis[1] === (at % 2 ? "_S" : "_T") ? null : value);
  return { type: "textureTransform", target: [a, b, c, 1 - d - b].map(kept) };
}

function readMaterialValue(file: VrmFile, value: PropertyReader): MaterialBind[] {
  const name = value.text("materialName");
  const materials = (file.gltf.materials ?? []).flatMap((material, index) => (material.name === name ? index : []));
  if (!materials.length) file.skipped.push(`${value.path}materialName is "${name}", but must be a material's name`);
  const bind = convertValue(value.text("propertyName") ?? "", value.numbers("targetValue", 3) ?? [0, 0, 0, 0]);
  return bind ? materials.map((material) => ({ material, ...bind })) : [];
}

function readExpressions(file: VrmFile, master: PropertyReader): Expression[] {
  const names = new Map(Object.entries({ ...renamed, ...vowels }));
  for (const preset of presets) names.set(preset.toLowerCase(), preset);
  const expressions = new Map<string, Expression>();
  for (const group of master.children("blendShapeGroups")) {
    const name = names.get(group.text("presetName")?.toLowerCase() ?? "") ?? group.text("name");
    if (!name || expressions.has(name)) continue;
    expressions.set(name, {
      name,
      isBinary: group.value("isBinary", flag(false)) ?? false,
      overrides: groups.map(() => "none"),
      morphs: group.children("binds").flatMap((bind) => {
        const nodes = nodesOfMesh(file, bind);
        const index = nodes.length ? file.morph(bind, file.nodes[nodes[0]].mesh) : undefined;
        const weight = numberOf(bind, "weight", 100) / 100;
        return index === undefined ? [] : nodes.map((node) => ({ node, index, weight }));
      }),
      materials: group.children("materialValues").flatMap((value) => readMaterialValue(file, value)),
    });
  }
  return [...expressions.values()];
}

function readLookAt(firstPerson: PropertyReader): LookAt {
  const type = firstPerson.text("lookAtTypeName") === "BlendShape" ? "expression" : "bone";
  const offset = vectorOf(firstPerson, "firstPersonBoneOffset", eyeOffset);
  return { type, offset, ...readRangeMaps(firstPerson, ["lookAt", "xRange", "yRange"], type) };
}

function readSprings(file: VrmFile, animation: PropertyReader): Pick<Parts, "colliders" | "joints"> {
  const colliders: SpringCollider[] = [];
  const colliderGroups = animation.children("colliderGroups").map((group) => {
    const node = file.node(group);
    if (node === undefined) return [];
    return group.children("colliders").map((collider) => {
      const [offset, radius] = [vectorOf(collider, "offset"), numberOf(collider, "radius", 0, 0)];
      const unused = { tail: [0, 0, 0], normal: [0, 0, 1], inside: false };
      return colliders.push({ node, shape: "sphere", offset, radius, ...unused }) - 1;
    });
  });

  const indices = [...file.nodes.keys()];
  const childrenOf = (node: number) => file.nodes[node].children?.filter((child) => file.nodes[child]) ?? [];
  const joints = animation.children("boneGroups").flatMap((group) => {
    const shared = {
      // So spelt in the specification.
      ...readForces(group, "stiffiness"),
      gravityDir: vectorOf(group, "gravityDir", [0, -1, 0]),
      center: (group.has("center") ? file.node(group, "center") : undefined) ?? null,
      colliders: file.pick(group, "colliderGroups", "collider groups", colliderGroups).flat(),
    };
    // Every descendant of a listed bone swings too, aimed at its first child.
    const nodes = new Set(file.pick(group, "bones", "nodes", indices));
    for (const node of nodes) for (const child of childrenOf(node)) nodes.add(child);
    return [...nodes].map((node) => ({ node, next: childrenOf(node).at(0) ?? null, ...shared }));
  });
  return { colliders, joints };
}

export function readVrm0(file: VrmFile): Parts {
  const vrm = file.extensions.child("VRM");
  const humanBones = vrm.child("humanoid").children("humanBones");
  const bones = file.bones(humanBones.map((bone) => [roleOfVrm0(bone.text("bone") ?? ""), bone]));
  const types: FirstPersonType[] = ["both", "thirdPersonOnly", "firstPersonOnly"];
  const firstPerson: Parts["firstPerson"] = {};
  for (const annotation of vrm.child("firstPerson").children("meshAnnotations")) {
    const word = annotation.text("firstPersonFlag")?.toLowerCase();
    const type = types.find((type) => type.toLowerCase() === word) ?? "auto";
    for (const node of nodesOfMesh(file, annotation)) firstPerson[node] = type;
  }
  return {
    meta: readMeta0(vrm.child("meta")),
    bones,
    expressions: readExpressions(file, vrm.child("blendShapeMaster")),
    lookAt: readLookAt(vrm.child("firstPerson")),
    firstPerson,
    ...readSprings(file, vrm.child("secondaryAnimation")),
  };
}
