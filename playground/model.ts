import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Dota2ImportReport } from "../plugins/index.js";
import type { VrmAvatar } from "../plugins/vrm/index.js";
import type { Setup } from "./document/setup.js";
import type { Dropped } from "./files/dropped.js";

export interface Loaded {
  readonly root: Node;
  /** Import statements, then statements that make the same `root` in a `scene`. */
  readonly code: string[];
  /** Functions, with their imports, that the other code calls. */
  readonly helperCode?: string[];
  /** The statements that `dress` starts with, and their imports. */
  readonly dressCode?: string[];
  /** How it is shown at first, and after "Reset all". */
  readonly setup: Partial<Setup>;
  /** What the user should know about their files. */
  readonly notes?: string[];
  /** The files that nothing has read. */
  readonly unused?: readonly Dropped[];
  readonly heroReport?: Dota2ImportReport;
  /** The loader has mirrored the file's x below the root, where glTF's does so in the root. */
  readonly isMirrored?: boolean;
  /** Its head turns to and fro by itself. */
  readonly sways?: boolean;
  /** What was grown from guide curves. `code` calls it `hair`. */
  readonly hair?: Mesh;
  readonly avatar?: VrmAvatar;
  /** The avatar's idle loop, and then one for each dropped clip. */
  readonly clips?: readonly AnimationGroup[];
}

/** The settings that take a new load to change. */
export const loadSettings = ["model", "groom", "sets"] as const;

export interface LoadOptions extends Partial<Pick<Setup, (typeof loadSettings)[number] | "view">> {
  /** Leave out this package's shading. */
  readonly isStock: boolean;
  readonly onProgress: (text: string, fraction?: number) => void;
}

/** Loads something to show. It is called anew for each back end and for the stock view. */
export type Model = (scene: Scene, options: LoadOptions) => Promise<Loaded>;
