import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import { registerGLTFExtension, unregisterGLTFExtension } from "@babylonjs/loaders/glTF/2.0/index.js";
import { readSaved } from "../../../src/formatVersion.js";
import { RegisterMToonLoader } from "../../loaders.js";
import { VrmAvatar } from "../avatar.js";
import { avatarName, markOf } from "../description.js";
import { shareSkinsAsync } from "./prepareGltf.js";
import { extensionName, VrmExtension } from "./vrmExtension.js";

/**
 * Has Babylon load `.vrm` files of version 0.x and 1.0 as avatars with MToon shading, and revive those of saved scenes.
 * `VrmAvatar.Get` then gives the avatar of any loaded node. Calling it again does no harm.
 */
export function RegisterVrmLoader(): void {
  RegisterMToonLoader();
  unregisterGLTFExtension(extensionName);
  // For every file, since the extension of 0.x has another name.
  registerGLTFExtension(extensionName, false, async (loader) => {
    const { extensions = {} } = loader.gltf;
    if (!extensions[extensionName] && !extensions.VRM) return { name: extensionName, enabled: false, dispose() {} };
    const extension = new VrmExtension(loader);
    await shareSkinsAsync(loader);
    return extension;
  });
  AddParser(avatarName, (_saved, _scene, container) => {
    for (const node of [...container.meshes, ...container.transformNodes]) {
      const { avatar } = markOf(node);
      if (avatar) readSaved(avatarName, avatar.format, () => VrmAvatar.Get(node));
    }
  });
}
