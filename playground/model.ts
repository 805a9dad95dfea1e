import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Setup } from "./setup.js";

export interface Loaded {
  readonly root: Node;
  /** Import statements, then statements that make the same `root` in a `scene`. */
  readonly code: string[];
  /** For a model with guide curves: a module with the `growHair` that `code` calls. */
  readonly growCode?: string;
  /** How to show it, unless a link says otherwise. */
  readonly setup: Partial<Setup>;
  /** What the user should know about their files. */
  readonly notes?: string[];
}

export interface LoadOptions {
  /** Leave out this package's loaders. */
  readonly isStock: boolean;
  /** How to grow hair, in place of the model's own choice. */
  readonly groom?: Setup["groom"];
  readonly onProgress: (text: string, fraction?: number) => void;
}

/** Something to show. It is loaded anew for each back end and for the stock view. */
export interface Model {
  readonly name: string;
  /** It is the user's own, so textures that are dropped later are meant for it. */
  readonly takesTextures?: boolean;
  load(scene: Scene, options: LoadOptions): Promise<Loaded>;
}
