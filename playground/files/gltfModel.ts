import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/index.js";
import type { IGLTF } from "@babylonjs/loaders/glTF/2.0/index.js";
import type { IGLTFLoaderData } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { RegisterDota2Loader } from "../../plugins/loaders.js";
import { RegisterVrmLoader } from "../../plugins/vrm/index.js";
import { quote } from "../code/literals.js";
import { isShaded } from "../features.js";
import { naming, problemOf } from "../messages.js";
import type { Loaded, LoadOptions } from "../model.js";
import { checkHeader, checkInnerImages, checkPart, damaged } from "./checkGltf.js";
import { findFile, toPath, urlOf, type Dropped } from "./dropped.js";
import { firstSetup } from "./firstSetup.js";
import { objectUrlOf } from "./images.js";

RegisterVrmLoader();
RegisterDota2Loader();

/** Says for an artist why Babylon's loader failed. */
function explain(error: Error, gltf?: IGLTF): string {
  if (gltf?.extensionsRequired?.includes("KHR_texture_basisu"))
    return "its KTX2 textures need a decoder from the network. Export it with PNG, JPEG or WebP.";
  const text = error.message.replace(/^Unable to (load|import meshes) from .*?\.(glb|gltf|vrm): /is, "");
  const extension = /Required extension (\w+)/.exec(text)?.[1];
  if (extension) return `it needs ${extension}, which Babylon cannot read. Export it without that.`;
  // This package's loaders end with a remedy.
  return /\. [A-Z][^.]*\.$/.test(text) ? text : damaged;
}

/** @param files all that was dropped with the model */
export function loadGltf(
  model: Dropped,
  files: readonly Dropped[],
  scene: Scene,
  options: LoadOptions,
): Promise<Loaded> {
  const { name } = model.file;
  const unused = new Set(files);
  const ours = { enabled: !options.isStock };
  const notes: string[] = [];
  let data: IGLTFLoaderData | undefined;
  /** Babylon would wrap it in its own words. */
  let refusal: Error | undefined;

  async function serve(url: string): Promise<string> {
    const uri = url.replace(/^file:/, "");
    const found = findFile(uri, files);
    if (!found) throw new Error(`it needs "${toPath(uri)}". Drop both together, or their folder.`);
    unused.delete(found);
    await checkPart(found.file, uri, data!.json as IGLTF);
    return objectUrlOf(found.file);
  }

  const gltf = {
    // Babylon would fetch its KTX2 decoder from the network.
    extensionOptions: { VRMC_materials_mtoon: ours, dota2_vmat: ours, KHR_texture_basisu: { enabled: false } },
    onParsed: (parsed: IGLTFLoaderData) => (data = parsed),
    preprocessUrlAsync: (url: string) =>
      serve(url).catch((error: Error) => {
        throw (refusal ??= error);
      }),
  };

  return naming(name, async () => {
    await checkHeader(model.file);
    const { meshes } = await ImportMeshAsync(model.file, scene, {
      pluginOptions: { gltf },
      onProgress: ({ loaded, total }) => options.onProgress(`Reading ${name}`, loaded / total),
    }).catch(async (error: Error) => {
      if (data) await checkInnerImages(data);
      throw refusal ?? new Error(explain(error, data?.json as IGLTF | undefined), { cause: error });
    });
    await checkInnerImages(data!).catch((error) => notes.push(`In "${name}", ${problemOf(error)}`));

    const { extensions = {} } = data!.json as IGLTF;
    const hasShading = meshes.some(isShaded);
    const needsLoaders = hasShading || "VRM" in extensions || "VRMC_vrm" in extensions || /\.vrm$/i.test(name);
    return {
      root: meshes[0],
      setup: firstSetup(meshes, hasShading, !extensions.VRM),
      notes,
      unused: [...unused],
      code: [
        `import "@babylonjs/loaders/glTF/2.0/index.js";`,
        `import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";`,
        ...(needsLoaders
          ? [
              `import { RegisterDota2Loader } from "babylon-character-materials/loaders";`,
              `import { RegisterVrmLoader } from "babylon-character-materials/vrm";`,
              "RegisterVrmLoader();",
              "RegisterDota2Loader();",
            ]
          : []),
        `const root = (await ImportMeshAsync(${quote(urlOf(model))}, scene)).meshes[0];`,
      ],
    };
  });
}
