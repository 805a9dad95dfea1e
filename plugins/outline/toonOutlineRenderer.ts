import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { checkScene } from "../../src/arguments.js";
import { addMeshParser } from "../../src/babylon/savedMeshes.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { collectMeshes, familyOf, sourceOf } from "../../src/mesh/collectMeshes.js";
import { describeUnsupported } from "../../src/plugin/support.js";
import { describeObstacle } from "./obstacles.js";
import { Outline, type OutlineOptions } from "./outline.js";
import type { OutlinedMeshes } from "./outlinedMeshes.js";
import { OutlinePainter } from "./outlinePainter.js";
import { rendererName } from "./parameters.js";
import { parseOutlines } from "./serialization.js";

/** A scene's renderers share one painter, so that a mesh has one outline whichever of them is asked. */
const scenes = new WeakMap<Scene, { painter: OutlinePainter; renderers: Set<ToonOutlineRenderer> }>();

function checkMeshList(meshes: readonly AbstractMesh[]): void {
  if (meshes instanceof Array && meshes.every((mesh) => mesh instanceof AbstractMesh)) return;
  const problem = `needs a list of meshes, not ${describeValue(meshes)}. For a node, use addMesh or removeMesh.`;
  throw new CharacterMaterialError(rendererName, problem);
}

/** Draws outlines and inner lines that follow every deformation of their meshes. */
export class ToonOutlineRenderer {
  private readonly meshes: OutlinedMeshes;
  private readonly added = new WeakSet<Outline>();
  private detach?: () => void;

  /** A scene's renderer: the first that was made for it, for instance by loading a saved scene, or else a new one. */
  static Get(scene: Scene): ToonOutlineRenderer {
    return [...(scenes.get(scene)?.renderers ?? [])][0] ?? new ToonOutlineRenderer(scene);
  }

  constructor(readonly scene: Scene) {
    checkScene(rendererName, scene);
    const shared = scenes.get(scene) ?? { painter: new OutlinePainter(scene), renderers: new Set() };
    scenes.set(scene, shared);
    shared.renderers.add(this);
    this.meshes = shared.painter.meshes;
    const observer = scene.onDisposeObservable.add(() => this.dispose());
    this.detach = () => {
      observer.remove(true);
      shared.renderers.delete(this);
      if (!shared.renderers.size && scenes.delete(scene)) shared.painter.dispose();
    };
  }

  /**
   * Outlines a node and its descendants, with their instances and later clones, in place of any earlier outline.
   * @returns the options as live properties
   */
  addMesh(root: Node, options?: OutlineOptions): Outline {
    return this.addMeshes(collectMeshes(rendererName, root), options);
  }

  /** Like `addMesh`, for just these meshes, without their descendants. */
  addMeshes(meshes: readonly AbstractMesh[], options?: OutlineOptions): Outline {
    checkMeshList(meshes);
    const stranger = meshes.find((mesh) => mesh.getScene() !== this.scene);
    const obstacle = !this.detach
      ? "it was disposed. Make a new one."
      : stranger
        ? `mesh "${stranger.name}" belongs to another scene. Give that scene a renderer of its own.`
        : describeUnsupported([], this.scene, undefined, meshes[0]);
    if (obstacle) throw new CharacterMaterialError(rendererName, obstacle);
    const outline = new Outline(options, this.meshes.noteChange);
    const problem = describeObstacle(meshes.map(sourceOf), outline);
    if (problem) throw new CharacterMaterialError(rendererName, problem);
    for (const mesh of meshes) this.meshes.outlines.set(mesh, outline);
    this.meshes.prepare(outline);
    this.added.add(outline);
    return outline;
  }

  /** Removes the outlines of a node and its descendants. */
  removeMesh(root: Node): void {
    for (const node of familyOf(rendererName, root))
      if (node instanceof AbstractMesh) this.meshes.outlines.delete(node);
  }

  /** Like `removeMesh`, for just these meshes, without their descendants. */
  removeMeshes(meshes: readonly AbstractMesh[]): void {
    checkMeshList(meshes);
    for (const mesh of meshes) this.meshes.outlines.delete(mesh);
  }

  /** The outline that a mesh is drawn with, if any. */
  getOutline(mesh: AbstractMesh): Outline | null {
    return this.meshes.outlines.get(mesh) ?? null;
  }

  /** Removes all outlines that this renderer added. Disposing the scene does this too. */
  dispose(): void {
    const { outlines } = this.meshes;
    for (const outline of outlines.styles) if (this.added.has(outline)) this.removeMeshes(outlines.meshesOf(outline));
    this.detach?.();
    this.detach = undefined;
  }
}

addMeshParser("toonOutlines", (saved, scene, loaded, rootUrl) =>
  parseOutlines(saved, loaded, rootUrl, (meshes) => ToonOutlineRenderer.Get(scene).addMeshes(meshes)),
);
