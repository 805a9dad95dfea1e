import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { RegisterDota2Loader, RegisterMToonLoader } from "../../plugins/loaders.js";
import { quote } from "../code/literals.js";
import { features } from "../features.js";
import type { Model } from "../model.js";
import { defaultSetup, type Setup } from "../setup.js";
import { urlOf, type Dropped } from "./drop.js";
import { addHeroTextures, isHeroFolder } from "./heroTextures.js";

RegisterMToonLoader();
RegisterDota2Loader();

interface Json {
  extensions?: { VRM?: object };
  extensionsRequired?: string[];
}

const isMetal = ({ material }: AbstractMesh) => ((material as PBRMaterial | null)?.metallic ?? 0) > 0.5;

const stepsOf = (path: string) => path.normalize().toLowerCase().split(/[\\/]/).reverse();

/** The file whose path ends most like `uri`, since exporters differ in case, slashes and folders. */
function findFile(uri: string, files: readonly Dropped[]): Dropped {
  const path = uri.replace(/(%[\da-f]{2})+/gi, (escaped) => decodeURIComponent(escaped));
  const wanted = stepsOf(path);
  const likeness = (each: Dropped) => [...stepsOf(each.path), "/"].findIndex((step, index) => step !== wanted[index]);
  const best = files.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
  if (!likeness(best)) throw new Error(`it needs "${path}". Drop both together, or their folder.`);
  return best;
}

/** @param files all that was dropped with the model */
export const gltfModel = (model: Dropped, files: readonly Dropped[]): Model => ({
  name: model.file.name,
  takesTextures: true,
  async load(scene, options) {
    const { name } = model.file;
    const others = new Set(files);
    const urls: string[] = [];
    let json: Json = {};
    const ours = { enabled: !options.isStock };
    const gltf = {
      // Babylon would fetch its KTX2 decoder from the network.
      extensionOptions: { VRMC_materials_mtoon: ours, dota2_vmat: ours, KHR_texture_basisu: { enabled: false } },
      onParsed: (data: { json: object }) => (json = data.json),
      preprocessUrlAsync: async (uri: string) => {
        const found = await Promise.resolve(findFile(uri.replace(/^file:/, ""), files));
        others.delete(found);
        return urls[urls.push(URL.createObjectURL(found.file)) - 1];
      },
    };
    const { meshes } = await ImportMeshAsync(model.file, scene, {
      pluginOptions: { gltf },
      onProgress: ({ loaded, total }) => options.onProgress(`Reading ${name}`, loaded / total),
    })
      .catch((error: Error) => {
        const problem = json.extensionsRequired?.includes("KHR_texture_basisu")
          ? "its KTX2 textures need a decoder from the network. Export it with PNG, JPEG or WebP."
          : error.message.replace(/^Unable to (load|import meshes) from .*?\.(glb|gltf|vrm): /is, "");
        throw new Error(`"${name}" could not be loaded: ${problem}`, { cause: error });
      })
      .finally(() => urls.forEach((url) => URL.revokeObjectURL(url)));
    if (!meshes.some((mesh) => mesh.getTotalVertices()))
      throw new Error(`"${name}" holds no meshes. Export it with its geometry.`);

    const isShaded = features.some((feature) => meshes.some((mesh) => feature.find(mesh)));
    // Models face +z, but those of VRM 0.x face −z, like the gallery's.
    const [alpha, ...view] = defaultSetup.view;
    const isTurned = !json.extensions?.VRM;
    const setup: Partial<Setup> = {
      preset: isShaded ? null : "anime",
      view: [alpha + (isTurned ? Math.PI : 0), ...view],
      lighting: {
        ...(isTurned && { toLight: [-0.9, 0.7, 0.5] }),
        // Metal is black without something to reflect.
        ...(!isShaded &&
          meshes.some(isMetal) && { environment: "apartment", showsEnvironment: false, skyIntensity: 0 }),
      },
    };
    const needsLoaders = isShaded || /\.vrm$/i.test(name);
    const loaded = {
      root: meshes[0],
      setup,
      code: [
        `import "@babylonjs/loaders/glTF/2.0/index.js";`,
        `import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";`,
        ...(needsLoaders
          ? [
              `import { RegisterDota2Loader, RegisterMToonLoader } from "babylon-character-materials/loaders";`,
              "RegisterMToonLoader();",
              "RegisterDota2Loader();",
            ]
          : []),
        `const root = (await ImportMeshAsync(${quote(urlOf(model))}, scene)).meshes[0];`,
      ],
    };
    return isHeroFolder([...others]) ? addHeroTextures(loaded, [...others], options) : loaded;
  },
});
