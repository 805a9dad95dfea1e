// VRMC_vrm, VRMC_springBone and VRMC_springBone_extended_collider 1.0: https://github.com/vrm-c/vrm-specification
import type { PropertyReader } from "../../../src/gltf/propertyReader.js";
import { choice, flag } from "../../../src/parameters/parameter.js";
import { colorTypes } from "../description.js";
import type { Description, Expression, Joint, LookAt, MaterialBind, RangeMap, SpringCollider } from "../description.js";
import { groups } from "../expressionNames.js";
import { roleOfVrm0 } from "../roles.js";
import { readMeta1 } from "./meta.js";
import { numberOf, type VrmFile } from "./vrmFile.js";

/** What the two versions keep in different ways. */
export type Parts = Omit<Description, "format" | "specVersion" | "metaVersion" | "constraints">;

const entriesOf = (map: PropertyReader) =>
  Object.keys(map.json).map((name): [string, PropertyReader] => [name, map.child(name)]);

const vectorOf = (reader: PropertyReader, name: string, initial = [0, 0, 0]) =>
  reader.numbers(name, initial.length)?.slice(0, initial.length) ?? initial;

function readExpression(file: VrmFile, name: string, expression: PropertyReader): Expression {
  const materialBinds = (list: string, read: (bind: PropertyReader) => Omit<MaterialBind, "material">) =>
    expression.children(list).flatMap((bind) => {
      const material = file.index(bind, "material", "materials", file.gltf.materials?.length ?? 0);
      return material === undefined ? [] : { material, ...read(bind) };
    });
  const colors = materialBinds("materialColorBinds", (bind) => {
    const [r, g, b, a = 1] = bind.numbers("targetValue", 3) ?? bind.fail("targetValue", "given");
    return { type: bind.value("type", choice(...colorTypes)) ?? bind.fail("type", "given"), target: [r, g, b, a] };
  });
  const transforms = materialBinds("textureTransformBinds", (bind) => ({
    type: "textureTransform",
    target: [...vectorOf(bind, "scale", [1, 1]), ...vectorOf(bind, "offset", [0, 0])],
  }));
  return {
    name,
    isBinary: expression.value("isBinary", flag(false)) ?? false,
    overrides: groups.map((group) => expression.value(group, choice("none", "block", "blend")) ?? "none"),
    morphs: expression.children("morphTargetBinds").flatMap((bind) => {
      const node = file.node(bind);
      const index = node === undefined ? undefined : file.morph(bind, file.nodes[node].mesh);
      return index === undefined ? [] : { node: node!, index, weight: numberOf(bind, "weight", 1) };
    }),
    materials: [...colors, ...transforms],
  };
}

/** In metres from the head's bone, where a file does not say. This and the maps' defaults are those of three-vrm. */
export const eyeOffset = [0, 0.06, 0];

export function readRangeMaps(lookAt: PropertyReader, [prefix, input, output]: string[], type: LookAt["type"]) {
  const [inner, outer, down, up] = ["HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"]
    .map((name) => lookAt.child(prefix + name))
    .map((map): RangeMap => [numberOf(map, input, 90, 0), numberOf(map, output, type === "bone" ? 10 : 1)]);
  return { inner, outer, down, up };
}

function readLookAt(lookAt: PropertyReader): LookAt {
  const type = lookAt.value("type", choice("bone", "expression")) ?? "bone";
  const offset = vectorOf(lookAt, "offsetFromHeadBone", eyeOffset);
  return { type, offset, ...readRangeMaps(lookAt, ["rangeMap", "inputMaxValue", "outputScale"], type) };
}

function readCollider(file: VrmFile, collider: PropertyReader): SpringCollider | undefined {
  const extended = collider.child("extensions").child("VRMC_springBone_extended_collider");
  // The base shape is only a fallback for viewers without the extension.
  const shapes = (extended.has("shape") ? extended : collider).child("shape");
  const shape = (["sphere", "capsule", "plane"] as const).find((name) => shapes.has(name));
  if (!shape) return collider.fail("shape", "a sphere, capsule or plane");
  const values = shapes.child(shape);
  const normal = vectorOf(values, "normal", [0, 0, 1]);
  if (!normal.some(Boolean)) values.fail("normal", "a direction");
  const node = file.node(collider);
  if (node === undefined) return undefined;
  return {
    node,
    shape,
    normal,
    offset: vectorOf(values, "offset"),
    tail: vectorOf(values, "tail"),
    radius: numberOf(values, "radius", 0, 0),
    inside: values.value("inside", flag(false)) ?? false,
  };
}

/** The numbers of a joint, which 0.x has too. */
export const readForces = (joint: PropertyReader, stiffness: string) => ({
  stiffness: numberOf(joint, stiffness, 1, 0),
  dragForce: numberOf(joint, "dragForce", 0.5, 0, 1),
  gravityPower: numberOf(joint, "gravityPower", 0),
  hitRadius: numberOf(joint, "hitRadius", 0, 0),
});

function readSprings(file: VrmFile, extension: PropertyReader): Pick<Parts, "colliders" | "joints"> {
  const colliders: SpringCollider[] = [];
  const places = extension.children("colliders").map((reader) => {
    const collider = readCollider(file, reader);
    return collider ? [colliders.push(collider) - 1] : [];
  });
  const colliderGroups = extension
    .children("colliderGroups")
    .map((group) => file.pick(group, "colliders", "colliders", places).flat());

  const joints = extension.children("springs").flatMap((spring) => {
    const center = (spring.has("center") ? file.node(spring, "center") : undefined) ?? null;
    const meets = file.pick(spring, "colliderGroups", "collider groups", colliderGroups).flat();
    const listed = spring.children("joints").flatMap((joint) => {
      const node = file.node(joint);
      return node === undefined ? [] : { node, joint };
    });
    return listed.slice(1).flatMap(({ node: next }, index): Joint | [] => {
      const { node, joint } = listed[index];
      if (file.ancestorsOf(next).includes(node)) {
        const gravityDir = vectorOf(joint, "gravityDir", [0, -1, 0]);
        return { node, next, center, colliders: meets, gravityDir, ...readForces(joint, "stiffness") };
      }
      file.skipped.push(`${joint.path}node is ${file.nameOf(node)}, but must be above the next, ${file.nameOf(next)}`);
      return [];
    });
  });
  return { colliders, joints };
}

/** The roles of VRMC_vrm and VRMC_vrm_animation. Early exporters kept the thumbs of 0.x. */
export function boneEntriesOf(extension: PropertyReader): [string, PropertyReader][] {
  const entries = entriesOf(extension.child("humanoid").child("humanBones"));
  const hasOldThumbs = entries.some(([name]) => name.endsWith("ThumbIntermediate"));
  return entries.map(([name, bone]) => [hasOldThumbs ? roleOfVrm0(name) : name, bone]);
}

/** The expressions of either extension. A custom one may not have the name of a preset that is there. */
export function expressionEntriesOf(extension: PropertyReader): [string, PropertyReader][] {
  const [preset, custom] = ["preset", "custom"].map((kind) => extension.child("expressions").child(kind));
  return [...entriesOf(preset), ...entriesOf(custom).filter(([name]) => !Object.hasOwn(preset.json, name))];
}

export function readVrm1(file: VrmFile): Parts {
  const vrm = file.extensions.child("VRMC_vrm");
  if (!vrm.value("specVersion", choice("1.0", "1.0-beta"))) vrm.fail("specVersion", '"1.0"');
  const bones = file.bones(boneEntriesOf(vrm));
  const firstPerson: Parts["firstPerson"] = {};
  for (const annotation of vrm.child("firstPerson").children("meshAnnotations")) {
    const node = file.node(annotation);
    const type = annotation.value("type", choice("auto", "both", "thirdPersonOnly", "firstPersonOnly"));
    if (node !== undefined && type) firstPerson[node] = type;
  }
  return {
    meta: readMeta1(vrm.child("meta")),
    bones,
    expressions: expressionEntriesOf(vrm).map(([name, expression]) => readExpression(file, name, expression)),
    lookAt: readLookAt(vrm.child("lookAt")),
    firstPerson,
    ...readSprings(file, file.extensions.child("VRMC_springBone")),
  };
}
