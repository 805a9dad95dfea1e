import type { Material } from "@babylonjs/core/Materials/material.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";

/** A clone, plugins included, that shares the original's textures and colours, so that edits to those reach both. */
export function copyMaterial<Kind extends Material>(material: Kind): Kind {
  const { textures } = material.getScene();
  const count = textures.length;
  const copy = material.clone(material.name) as Kind;
  const cloned = textures.slice(count);
  SerializationHelper.Instanciate(() => copy, material);
  // A saved mesh may name its material by this.
  copy.id = `${material.id} ${copy.uniqueId}`;
  for (const texture of cloned) if (!copy.hasTexture(texture)) texture.dispose();
  return copy;
}
