// Babylon lets a package save and load data of its own only with whole scenes. These functions extend that to
// `SceneSerializer.SerializeMesh` and `ImportMeshAsync`.
import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import { SceneLoader, type ISceneLoaderPlugin } from "@babylonjs/core/Loading/sceneLoader.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addSceneSaver } from "./sceneSaver.js";

/** Adds to the JSON being written, which holds `meshes`. */
type Saver = (saved: object, meshes: readonly AbstractMesh[]) => void;
/** Reads from the JSON that `meshes` were loaded from. */
type Parser = (saved: object, scene: Scene, meshes: readonly AbstractMesh[], rootUrl: string) => void;

let savers: WeakMap<Scene, Set<Saver>> | undefined;

function extendSerializeMesh(): WeakMap<Scene, Set<Saver>> {
  const all = new WeakMap<Scene, Set<Saver>>();
  const serialize = SceneSerializer.SerializeMesh.bind(SceneSerializer);
  SceneSerializer.SerializeMesh = (nodes: Node | Node[], ...options) => {
    const saved = serialize(nodes, ...options) as { meshes: { uniqueId: number }[] };
    const scene = [nodes].flat()[0]?.getScene();
    const byId = new Map(scene?.meshes.map((mesh) => [mesh.uniqueId, mesh]));
    const meshes = saved.meshes.flatMap(({ uniqueId }) => byId.get(uniqueId) ?? []);
    all.get(scene)?.forEach((save) => save(saved, meshes));
    return saved;
  };
  return all;
}

/** @returns a function that ends this */
export function addMeshSaver(scene: Scene, save: Saver): () => void {
  savers ??= extendSerializeMesh();
  const own = (savers.get(scene) ?? new Set()).add(save);
  savers.set(scene, own);
  const remove = addSceneSaver(scene, (saved) => save(saved, scene.meshes));
  return () => (own.delete(save), remove());
}

const parsers = /* @__PURE__ */ new Map<string, Parser>();
const extended = /* @__PURE__ */ new WeakSet<object>();

function extendImportMesh(plugin: ISceneLoaderPlugin): void {
  if (plugin.name !== "babylon.js" || extended.has(plugin)) return;
  extended.add(plugin);
  const importMesh = plugin.importMesh.bind(plugin);
  plugin.importMesh = (names, scene, data, rootUrl, meshes, ...rest) => {
    if (!importMesh(names, scene, data, rootUrl, meshes, ...rest)) return false;
    // Babylon does not hand out the JSON that it has read, so it is read again if it holds any of ours.
    const wanted = [...parsers].filter(([key]) => (data as string).includes(`"${key}"`));
    const saved = wanted.length ? (JSON.parse(data as string) as object) : {};
    for (const [, parse] of wanted) parse(saved, scene, meshes, rootUrl);
    return true;
  };
}

/** @param key of the data in the saved JSON */
export function addMeshParser(key: string, parse: Parser): void {
  if (!parsers.size)
    SceneLoader.OnPluginActivatedObservable.add((plugin) => extendImportMesh(plugin as ISceneLoaderPlugin));
  parsers.set(key, parse);
  AddParser(key, (saved: object, scene, container, rootUrl) => parse(saved, scene, container.meshes, rootUrl));
}
