// Finds a node or bone again: in a saved scene, or in a copy of its model.
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { referencesOf } from "../mesh/meshReferences.js";
import { isBone, wearerOf, type RigNode } from "./rig.js";

/** Whether the node is a mesh, its id, its rank among those with that id, and for a bone its index in that mesh's skeleton. */
export type NodeReference = [isMesh: boolean, id: string, rank: number, bone?: number];

function nodeReferences({ meshes, transformNodes }: Scene | AssetContainer): Map<Node, NodeReference> {
  const references = new Map<Node, NodeReference>();
  for (const [mesh, reference] of referencesOf(meshes)) references.set(mesh, [true, ...reference]);
  for (const [node, reference] of referencesOf(transformNodes as AbstractMesh[])) {
    references.set(node, [false, ...reference]);
  }
  return references;
}

/** @returns a function that tells how the saved scene refers to a node of the model `root`, or null if it is not saved */
export function nodeSaver(scene: Scene): (node: RigNode, root: Node) => NodeReference | null {
  const references = nodeReferences(scene);
  return (node, root) => {
    if (!isBone(node)) return references.get(node) ?? null;
    const wearer = references.get(wearerOf(node, root)!);
    return wearer ? [wearer[0], wearer[1], wearer[2], node.getSkeleton().bones.indexOf(node)] : null;
  };
}

/** @returns a function that finds the nodes behind saved references among those just loaded */
export function nodeFinder(container: AssetContainer): (reference: NodeReference) => RigNode | undefined {
  const loaded = new Map([...nodeReferences(container)].map(([node, reference]) => [JSON.stringify(reference), node]));
  return ([isMesh, id, rank, bone]) => {
    const node = loaded.get(JSON.stringify([isMesh, id, rank])) as TransformNode | undefined;
    return bone === undefined ? node : (node as AbstractMesh | undefined)?.skeleton?.bones[bone];
  };
}

/**
 * What a node of the model `root` has become in a copy of that model, or undefined if the copy lacks it. A node outside
 * the model stays itself. Copies have other names and ids, but keep the order of each kind of child.
 */
export function counterpartOf(node: RigNode, root: Node, copy: Node): RigNode | undefined {
  if (node === root) return copy as RigNode;
  if (isBone(node)) {
    const wearer = wearerOf(node, root);
    const other = wearer && (counterpartOf(wearer, root, copy) as AbstractMesh | undefined);
    return other?.skeleton?.bones[node.getSkeleton().bones.indexOf(node)];
  }
  if (!node.isDescendantOf(root)) return node;
  const isMesh = (other: Node) => "getTotalVertices" in other;
  const siblingsUnder = (parent?: Node) => parent?.getChildren((other) => isMesh(other) === isMesh(node));
  const rank = siblingsUnder(node.parent!)!.indexOf(node);
  return siblingsUnder(counterpartOf(node.parent as RigNode, root, copy))?.[rank] as RigNode | undefined;
}
