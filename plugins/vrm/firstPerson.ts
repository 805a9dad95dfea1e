import { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { forEachInfluence } from "../../src/mesh/influences.js";
import { keepBoundsPosed } from "../../src/motion/posedBounds.js";
import { addMark, avatarName, markOf } from "./description.js";
import type { Model } from "./model.js";

/** Babylon's default for meshes and cameras. The four layers above it are seen by no camera unless it asks. */
const everyLayer = 0x0fffffff;
const mostWearers = 4;
/** A wearer's camera adds one of the top four layers, and drops one of the four below them. */
const firstLayerOf = (place: number) => 1 << (28 + place);
const thirdLayerOf = (place: number) => 1 << (27 - place);

const wearers = /* @__PURE__ */ new WeakMap<Scene, (VrmFirstPerson | undefined)[]>();

/** The triangles of a skinned mesh that have no weight on the head. */
function headlessIndices(mesh: AbstractMesh, isOnHead: (node: Node | null) => boolean): number[] {
  const indices = Array.from(mesh.getIndices() ?? []);
  const isHidden = new Uint8Array(mesh.getTotalVertices());
  const onHead = new Set(mesh.skeleton!.bones.filter((bone) => isOnHead(bone.getTransformNode())));
  forEachInfluence(mesh, (vertex, bone) => (isHidden[vertex] |= +onHead.has(bone)));
  const isShown = (first: number) =>
    !(isHidden[indices[first]] | isHidden[indices[first + 1]] | isHidden[indices[first + 2]]);
  return indices.filter((_, at) => isShown(at - (at % 3)));
}

/** The avatar as the one who wears it sees it: without the head. */
export class VrmFirstPerson {
  private wearer: Camera | null = null;
  private undo: (() => void)[] = [];

  /** @internal */
  constructor(
    private readonly model: Model,
    private readonly head: Node,
  ) {
    for (const mesh of model.meshes) {
      // A copy of a worn avatar is not worn.
      const isWorn = [...Array(mostWearers).keys()].some((place) => mesh.layerMask === thirdLayerOf(place));
      if (this.typeOf(mesh) === "firstPersonOnly") mesh.layerMask = 0;
      else if (isWorn) mesh.layerMask = everyLayer;
    }
  }

  /** The wearer's camera, or null. Other cameras and shadows keep the whole avatar. It works through `layerMask`. */
  get camera(): Camera | null {
    return this.wearer;
  }

  set camera(camera: Camera | null) {
    if (camera !== null && !(camera instanceof Camera)) {
      const problem = `firstPerson.camera must be a camera or null, not ${describeValue(camera)}.`;
      throw new CharacterMaterialError(avatarName, problem);
    }
    if (camera === this.wearer) return;
    for (const undo of this.undo.splice(0)) undo();
    this.wearer = null;
    if (camera) this.wear(camera);
  }

  private typeOf(mesh: AbstractMesh) {
    return this.model.description.firstPerson[markOf(mesh).primitiveOf!] ?? "auto";
  }

  private wear(camera: Camera): void {
    const scene = this.model.root.getScene();
    const places = wearers.get(scene) ?? Array<undefined>(mostWearers).fill(undefined);
    wearers.set(scene, places);
    const place = places.indexOf(undefined);
    if (place < 0) {
      const problem = `only ${mostWearers} avatars of a scene can be worn at once. Set another's firstPerson.camera to null.`;
      throw new CharacterMaterialError(avatarName, problem);
    }
    places[place] = this;
    this.wearer = camera;
    const [first, third] = [firstLayerOf(place), thirdLayerOf(place)];
    // In XR and stereo it is the cameras of the two eyes that draw.
    const cameras = () => [camera, ...camera.rigCameras];
    const show = () => cameras().forEach((each) => (each.layerMask = (each.layerMask | first) & ~third));
    const observer = scene.onBeforeRenderObservable.add(() => camera.rigCameras.length && show());
    show();
    this.undo.push(() => {
      places[place] = undefined;
      observer.remove(true);
      for (const each of cameras()) each.layerMask = (each.layerMask & ~first) | third;
    });

    const isOnHead = (node: Node | null) => node === this.head || !!node?.isDescendantOf(this.head);
    for (const mesh of this.model.meshes) {
      const type = this.typeOf(mesh);
      if (type === "both" || mesh.isDisposed()) continue;
      if (type === "auto") {
        const kept = mesh.skeleton && headlessIndices(mesh, isOnHead);
        if (kept ? kept.length === mesh.getTotalIndices() : !isOnHead(mesh)) continue;
        if (kept?.length) this.addHeadless(mesh as Mesh, kept).layerMask = first;
      }
      const { layerMask } = mesh;
      mesh.layerMask = type === "firstPersonOnly" ? first : third;
      this.undo.push(() => (mesh.layerMask = layerMask));
    }
  }

  /** A clone has the mesh's skeleton, morph targets and outline. */
  private addHeadless(mesh: Mesh, indices: number[]): Mesh {
    const headless = mesh.clone(`${mesh.name} (first person)`, mesh.parent, true).makeGeometryUnique();
    headless.setIndices(indices);
    Object.assign(headless, { material: mesh.material, doNotSerialize: true, isPickable: false });
    addMark(headless, { isHeadless: true });
    this.undo.push(keepBoundsPosed(headless), () => headless.dispose());
    return headless;
  }
}
