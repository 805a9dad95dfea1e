import type { Node } from "@babylonjs/core/node.js";

interface Loader {
  readonly rootBabylonMesh: Node | null;
  readonly parent: { readonly customRootNode?: Node | null };
}

/** Runs a loader extension's first look at a file. If that throws, the root node, all that exists so far, goes too. */
export function checkFile<T>({ rootBabylonMesh, parent }: Loader, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (rootBabylonMesh !== parent.customRootNode) rootBabylonMesh?.dispose();
    throw error;
  }
}
