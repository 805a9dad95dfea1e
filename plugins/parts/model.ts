// Sorts the meshes of one model into characters, and decides the role of each surface.
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { materialsOf, sourceOf } from "../../src/mesh/collectMeshes.js";
import { driverOf } from "../../src/motion/rig.js";
import { decide, decideByMetalness, decideByName } from "./byName.js";
import { decideByRig } from "./byRig.js";
import { ancestry, RestPose } from "./restPose.js";
import { isOnFace, type Role, type Surface } from "./types.js";

/** The meshes around one head. */
export interface Character {
  /** What its head may be measured on. Only meshes without a rig can have several. */
  readonly faces: AbstractMesh[];
  readonly eyes: AbstractMesh[];
  readonly hair: AbstractMesh[];
  /** Its eyes, brows, mouth and nose. */
  readonly features: Surface[];
}

/** The roles that a look has set, by material slot. */
export const givenRoles = /* @__PURE__ */ new WeakMap<AbstractMesh, (Role | null | undefined)[]>();

/** Two head bones within this fraction of a mesh's size are one head. */
const samePlace = 0.05;

function surfacesOf(mesh: AbstractMesh): Surface[] {
  return materialsOf(mesh).map((material, slot) => {
    const given = (givenRoles.get(mesh) ?? givenRoles.get(sourceOf(mesh).source ?? sourceOf(mesh)))?.[slot];
    const surface: Surface = { mesh, material, slot, role: null, reason: "", isFinal: given !== undefined };
    if (given === undefined) decideByName(surface);
    else decide(surface, given, "the look sets it");
    return surface;
  });
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key)!.push(item);
}

export class Model {
  readonly pose: RestPose;
  readonly surfaces = new Map<AbstractMesh, Surface[]>();
  readonly characters = new Map<AbstractMesh, Character>();

  constructor(readonly root: Node) {
    const { skeleton } = root as AbstractMesh;
    // Files without a common root leave the meshes of a character side by side.
    const beside =
      skeleton && !root.parent
        ? root.getScene().meshes.filter((mesh) => mesh.skeleton === skeleton && !mesh.parent)
        : [];
    const meshes = [...new Set([root, ...root.getChildMeshes(), ...beside])].filter(
      (node): node is AbstractMesh => node instanceof AbstractMesh && node.getTotalVertices() > 0,
    );
    this.pose = new RestPose(root, meshes);
    for (const mesh of meshes) this.surfaces.set(mesh, surfacesOf(mesh));
    for (const group of this.group(meshes)) this.addCharacter(group);
  }

  /** From the vertices of one of its meshes to those of another, at rest. */
  between(from: AbstractMesh, to: AbstractMesh): Matrix {
    return this.pose.ofVertices(from).multiply(Matrix.Invert(this.pose.ofVertices(to)));
  }

  /** Meshes go with the head of their skeleton, with the skeleton that they hang from, or else with their siblings. */
  private group(meshes: AbstractMesh[]): AbstractMesh[][] {
    const groups = new Map<unknown, AbstractMesh[]>();
    const headsByNode = new Map<Node, Vector3>();
    const places: Vector3[] = [];
    const rest: AbstractMesh[] = [];
    for (const mesh of meshes) {
      const head = this.pose.headBoneOf(mesh);
      if (!head) {
        rest.push(mesh);
        continue;
      }
      // Heads are told apart by place: clones share one skeleton, and what a character wears may have another.
      const place = this.pose.ofBone(head, mesh).getTranslation();
      const { min, max } = this.pose.boundsOf([mesh]);
      const reach = samePlace * Vector3.Distance(min, max);
      const key = places.find((other) => Vector3.Distance(other, place) <= reach) ?? place;
      if (key === place) places.push(place);
      if (!headsByNode.has(driverOf(head)))
        for (const bone of mesh.skeleton!.bones) headsByNode.set(driverOf(bone), key);
      append(groups, key, mesh);
    }
    for (const mesh of rest) {
      const carriers = [
        ...ancestry(mesh),
        ...ancestry(mesh.skeleton?.bones[0] ? driverOf(mesh.skeleton.bones[0]) : null),
      ];
      const key = carriers.flatMap((node) => headsByNode.get(node) ?? [])[0];
      // glTF puts the primitives of a mesh under a node of their own.
      const holder = /_primitive\d+$/.test(mesh.name) ? mesh.parent : mesh;
      append(groups, key ?? holder?.parent ?? holder, mesh);
    }
    return [...groups.values()];
  }

  private addCharacter(meshes: AbstractMesh[]): void {
    const surfaces = meshes.flatMap((mesh) => this.surfaces.get(mesh)!);
    const markMetal = () =>
      surfaces.filter(({ role, reason }) => !role && reason !== "the look sets it").forEach(decideByMetalness);
    const faces = this.pose.headBoneOf(meshes[0])
      ? [decideByRig(surfaces, this.pose, markMetal) ?? []].flat()
      : this.findFaces(surfaces);
    markMetal();
    const found = new Set(faces);
    for (const surface of surfaces) {
      if (surface.role === "body" && !surface.isFinal && !found.has(surface)) decide(surface, null, "");
      surface.reason ||= "nothing marks it as a part of a body";
    }
    const withRole = (role: Role) => surfaces.filter((each) => each.role === role).map(({ mesh }) => mesh);
    const character = {
      faces: faces.map(({ mesh }) => mesh),
      eyes: withRole("eyes"),
      hair: withRole("hair"),
      features: surfaces.filter(isOnFace),
    };
    for (const mesh of meshes) this.characters.set(mesh, character);
  }

  /** Without a rig, a face is what is called one, or else the body or skin that the eyes are set in. */
  private findFaces(surfaces: Surface[]): Surface[] {
    const named = surfaces.filter(({ role, isFinal }) => role === "face" || (role === "body" && isFinal));
    const eyes = surfaces.find(({ role }) => role === "eyes");
    if (named.length || !eyes) return named;
    const { min, max } = this.pose.boundsOf([eyes.mesh]);
    const middle = Vector3.Center(min, max);
    const holdsEyes = (surface: Surface) => {
      const box = this.pose.boundsOf([surface.mesh]);
      const margin = Vector3.Distance(min, max) / 2;
      return Vector3.Distance(Vector3.Clamp(middle, box.min, box.max), middle) <= margin;
    };
    const face = surfaces.find(
      (each) => !each.isFinal && (each.role === "skin" || each.role === "body") && holdsEyes(each),
    );
    if (face) decide(face, face.role === "skin" ? "face" : "body", `${face.reason}, and the eyes are set in it`);
    return face ? [face] : [];
  }
}
