// A rim of constant width reads the depth renderer.
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Node } from "@babylonjs/core/node.js";
import { ApplyLook } from "../plugins/index.js";
import { createTexture, readOptions } from "../plugins/looks/readOptions.js";
import type { Derived } from "./document/derive.js";
import type { Edit, Options } from "./document/setup.js";
import { featureOf } from "./features.js";
import type { ModelParts } from "./modelParts.js";

/** Brings a model's shading in line with a setup, whatever it showed before. */
export class Shading {
  /** The options that were set on the model's own features, to be restored when an edit no longer has them. */
  private readonly touched = new Map<string, Edit>();
  /** The textures made for those. A look takes care of its own. */
  private textures = new Map<string, BaseTexture>();

  /** @param size the model's, in world units */
  constructor(
    private readonly root: Node,
    private readonly size: number,
    private readonly parts: ModelParts,
  ) {}

  apply({ lookArguments, ownEdits }: Derived): void {
    // First, so that a look which takes over an edited feature starts from the file's values.
    this.restore(ownEdits);
    ApplyLook(this.root, ...lookArguments);

    const earlier = this.textures;
    this.textures = new Map();
    try {
      for (const edit of ownEdits) this.applyOwn(edit, earlier);
    } finally {
      for (const [key, texture] of earlier) if (!this.textures.has(key)) texture.dispose();
    }
  }

  private restore(kept: readonly Edit[]): void {
    for (const [key, { part, feature, options }] of this.touched) {
      const wanted = kept.find((edit) => edit.part === part && edit.feature === feature)?.options ?? {};
      const names = Object.keys(options).filter((name) => !(name in wanted));
      for (const { live, original } of this.parts.ownOf(part!, featureOf(feature)))
        live?.parameters.assign(pick(original, names));
      this.touched.delete(key);
    }
  }

  private applyOwn(edit: Edit, earlier: Map<string, BaseTexture>): void {
    const [part, feature] = [edit.part!, featureOf(edit.feature)];
    const values = readOptions(feature.key, feature.parameters, edit.options, this.size, (source, use, name) => {
      if (typeof source !== "string" && !source.ramp)
        throw new Error(`${feature.key}.${name} must be a file or a ramp.`);
      const invertY = this.parts.invertsY(part, use);
      const key = JSON.stringify([source, use.isColor, invertY]);
      const texture =
        this.textures.get(key) ?? earlier.get(key) ?? createTexture(source, use, invertY, this.root.getScene())!;
      this.textures.set(key, texture);
      return texture;
    });
    this.touched.set(JSON.stringify([part, feature.key]), edit);
    for (const { live } of this.parts.ownOf(part, feature))
      live?.parameters.assign(pick(values, Object.keys(edit.options)));
  }
}

const pick = (values: Options, names: readonly string[]) =>
  Object.fromEntries(names.map((name) => [name, values[name]]));
