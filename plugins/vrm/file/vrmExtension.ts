import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { GLTFLoader, IGLTFLoaderExtension, INode, IScene } from "@babylonjs/loaders/glTF/2.0/index.js";
import { CharacterMaterialError, reportError } from "../../../src/errors.js";
import { formatVersion } from "../../../src/formatVersion.js";
import { checkFile } from "../../../src/gltf/checkFile.js";
import { rotationOf } from "../../../src/motion/frames.js";
import { thumbnails, VrmAvatar } from "../avatar.js";
import { addMark, markOf, type Description } from "../description.js";
import { limitMorphs } from "../morphLimits.js";
import { nameMorphTargets } from "./prepareGltf.js";
import { readConstraints } from "./readConstraints.js";
import { readVrm0 } from "./readVrm0.js";
import { readVrm1 } from "./readVrm1.js";
import { loaderName, VrmFile } from "./vrmFile.js";

export const extensionName = "VRMC_vrm";

/** How many of the things that were left out a message lists. */
const mostListed = 8;

function describe(file: VrmFile): Description {
  const { meta, ...parts } = file.extensions.has(extensionName) ? readVrm1(file) : readVrm0(file);
  const { version: metaVersion, ...others } = meta;
  const constraints = readConstraints(file);
  return { format: formatVersion, specVersion: meta.specVersion, meta: others, metaVersion, constraints, ...parts };
}

/** Makes an avatar of one file, of either version. */
export class VrmExtension implements IGLTFLoaderExtension {
  readonly name = extensionName;
  readonly enabled = true;
  private readonly file: VrmFile;
  private readonly description: Description;

  /** The whole file is checked here, before anything but its root node exists. */
  constructor(private readonly loader: GLTFLoader) {
    const { gltf, parent, rootBabylonMesh } = loader;
    if (!rootBabylonMesh || markOf(rootBabylonMesh).avatar) {
      const problem = "an avatar needs a root of its own. Leave out customRootNode, or pass a new node.";
      throw new CharacterMaterialError(loaderName, problem);
    }
    this.file = new VrmFile(gltf);
    this.description = checkFile(loader, () => describe(this.file));
    nameMorphTargets(gltf, this.description);
    // An instance could have neither colours nor layers of its own.
    parent.createInstances = false;
    parent.useMaxMorphTargetInfluencers = false;
    // Now, since a later change of the limit builds the targets' texture again.
    parent.onMeshLoadedObservable.add((mesh) => limitMorphs(mesh));
  }

  dispose(): void {}

  async loadSceneAsync(context: string, scene: IScene): Promise<void> {
    await Promise.all([this.loader.loadSceneAsync(context, scene), this.loadThumbnailAsync()]);
  }

  async loadNodeAsync(context: string, node: INode, assign: (node: TransformNode) => void): Promise<TransformNode> {
    // For a skinned mesh, Babylon puts one node in the file's hierarchy and shows the mesh with another.
    let placed!: TransformNode;
    const shown = await this.loader.loadNodeAsync(context, node, (made) => assign((placed = made)));
    addMark(placed, { node: node.index, rest: [...rotationOf(placed).asArray(), ...placed.position.asArray()] });
    const primitives = this.loader.gltf.meshes?.[node.mesh ?? -1]?.primitives ?? [];
    const meshes = primitives.length === 1 ? [shown] : shown.getChildren<AbstractMesh>();
    primitives.forEach(({ material }, index) => addMark(meshes[index], { primitiveOf: node.index, material }));
    return shown;
  }

  onReady(): void {
    const root = this.loader.rootBabylonMesh!;
    addMark(root, { avatar: this.description });
    VrmAvatar.Get(root);
    const { skipped } = this.file;
    if (!skipped.length) return;
    const more = skipped.length > mostListed ? `; and ${skipped.length - mostListed} more` : "";
    const list = `${skipped.slice(0, mostListed).join("; ")}${more}`;
    const problem = `"${this.description.meta.name}" loaded without these parts: ${list}. Correct the file to have them.`;
    reportError(this, loaderName, problem);
  }

  private async loadThumbnailAsync(): Promise<void> {
    const { images, textures } = this.loader.gltf;
    const { thumbnailImage, texture } = this.description.meta as { thumbnailImage?: number; texture?: number };
    const image = images?.[thumbnailImage ?? textures?.[texture ?? -1]?.source ?? -1];
    if (!image) return;
    const data = await this.loader.loadImageAsync(`/images/${image.index}`, image);
    thumbnails.set(this.description, new Blob([data as BlobPart], { type: image.mimeType }));
  }
}
