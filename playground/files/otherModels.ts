// FBX and OBJ, whose loaders ask for their textures by URL, and give no single root.
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { quote } from "../code/literals.js";
import { naming } from "../messages.js";
import type { Loaded } from "../model.js";
import { damaged } from "./checkGltf.js";
import { findFile, isHeroFolder, listNames, ofKind, urlOf, type Dropped } from "./dropped.js";
import { firstSetup } from "./firstSetup.js";
import { objectUrlOf, serveFolder } from "./images.js";

/** What stands in for a missing file, so that nothing waits for it: no text, or one white pixel. */
const blanks = {
  mtl: "data:text/plain;base64,",
  tga: "data:image/x-tga;base64,AAACAAAAAAAAAAAAAQABABgA////AA==",
  image: "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=",
};

/** Below the root URL. The file's own name might read as a query or a scheme. */
const modelUrl = "model";

export function loadFbxOrObj(model: Dropped, files: readonly Dropped[], scene: Scene): Promise<Loaded> {
  const { name } = model.file;
  const isFbx = /\.fbx$/i.test(name);
  const unused = new Set(files);
  const missing = new Set<string>();
  const rootUrl = serveFolder((path) => {
    const found = path === modelUrl ? model : findFile(encodeURI(path), files);
    if (found) unused.delete(found);
    else missing.add(path.split(/[\\/]/).at(-1)!);
    return found
      ? objectUrlOf(found.file)
      : /\.mtl$/i.test(path)
        ? blanks.mtl
        : /\.tga$/i.test(path)
          ? blanks.tga
          : blanks.image;
  });

  return naming(name, async () => {
    await (isFbx ? import("@babylonjs/loaders/FBX/index.js") : import("@babylonjs/loaders/OBJ/index.js"));
    const options = { rootUrl, pluginExtension: isFbx ? ".fbx" : ".obj" };
    const { meshes, transformNodes } = await ImportMeshAsync(modelUrl, scene, options).catch((error: unknown) => {
      throw new Error(damaged, { cause: error });
    });
    const root = new TransformNode("root", scene);
    for (const node of [...meshes, ...transformNodes]) node.parent ??= root;
    const isBare = meshes.some((mesh) => !mesh.material);
    for (const mesh of meshes) mesh.material ??= new StandardMaterial(mesh.name, scene);
    // A texture asks for its file once its decoder has been imported.
    await new Promise<void>((resolve) => scene.executeWhenReady(resolve));

    // A hero's import replaces the textures.
    const lacks = isHeroFolder(files) ? [] : [...missing];
    const remedy = lacks.length > 1 ? "Drop them" : "Drop it";
    return {
      root,
      isMirrored: true,
      setup: firstSetup(meshes, false, true),
      notes: lacks.length ? [`"${name}" needs ${listNames(lacks)}. ${remedy} together with the model.`] : [],
      unused: [...unused, ...(isHeroFolder(files) ? ofKind("image", files) : [])],
      code: [
        `import "@babylonjs/loaders/${isFbx ? "FBX" : "OBJ"}/index.js";`,
        `import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";`,
        `import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";`,
        `const { meshes, transformNodes } = await ImportMeshAsync(${quote(urlOf(model))}, scene);`,
        `const root = new TransformNode("root", scene);`,
        "for (const node of [...meshes, ...transformNodes]) node.parent ??= root;",
        ...(isBare
          ? [
              `import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";`,
              "for (const mesh of meshes) mesh.material ??= new StandardMaterial(mesh.name, scene);",
            ]
          : []),
      ],
    };
  });
}
