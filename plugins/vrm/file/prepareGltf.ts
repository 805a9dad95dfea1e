// Changes to a file's JSON before Babylon loads it.
import type { GLTFLoader, IGLTF, ISkin } from "@babylonjs/loaders/glTF/2.0/index.js";
import type { Description } from "../description.js";

/** UniVRM kept the names on primitives, where Babylon does not look. A target without one takes its expression's. */
export function nameMorphTargets({ meshes = [], nodes = [] }: IGLTF, { expressions }: Description): void {
  const namesIn = (part: { extras?: unknown }) => (part.extras as { targetNames?: string[] } | undefined)?.targetNames;
  const alone = expressions.filter(({ morphs }) => new Set(morphs.map(({ index }) => index)).size === 1);
  for (const mesh of meshes) {
    const primitive = mesh.primitives?.[0];
    if (!primitive?.targets || namesIn(mesh)) continue;
    const targetNames = primitive.targets.map((_, target) => {
      const user = alone.find(({ morphs }) =>
        morphs.some(({ node, index }) => index === target && nodes[node].mesh === mesh.index),
      );
      return namesIn(primitive)?.[target] ?? user?.name ?? `morphTarget${target}`;
    });
    mesh.extras = { ...(mesh.extras as object), targetNames };
  }
}

/** Exporters write one skin for each mesh, often all alike, and Babylon would work out each in every frame. */
export async function shareSkinsAsync(loader: GLTFLoader): Promise<void> {
  const { skins = [], nodes = [], accessors, bufferViews } = loader.gltf;
  async function keyOf({ index, joints, skeleton, inverseBindMatrices }: ISkin): Promise<string> {
    const accessor = accessors?.[inverseBindMatrices ?? -1];
    const view = bufferViews?.[accessor?.bufferView ?? -1];
    // The extensions that decompress data are not there yet.
    if (!accessor || !view || view.extensions || accessor.sparse) return String(index);
    const data = await loader.loadBufferViewAsync(`/bufferViews/${view.index}`, view);
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).subarray(accessor.byteOffset ?? 0);
    return JSON.stringify([joints, skeleton, bytes.subarray(0, 64 * accessor.count).join()]);
  }
  if (skins.length < 2) return;
  const keys = await Promise.all(skins.map(keyOf));
  for (const node of nodes) if (node.skin !== undefined && keys[node.skin]) node.skin = keys.indexOf(keys[node.skin]);
}
