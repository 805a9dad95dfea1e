import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { checkScene } from "../../src/arguments.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { collectMeshes, familyOf, sourceOf } from "../../src/mesh/collectMeshes.js";
import { addSceneHooks } from "../../src/babylon/sceneHooks.js";
import { addSceneSaver } from "../../src/babylon/sceneSaver.js";
import { describeUnsupported } from "../../src/plugin/support.js";
import { rendererName } from "./inkFeature.js";
import { Outline, type OutlineOptions } from "./outline.js";
import { OutlinePainter } from "./outlinePainter.js";
import { describeObstacle, OutlinePreparer } from "./outlinePreparer.js";
import { OutlineRegistry } from "./outlineRegistry.js";
import { PassDrawer } from "./passDrawer.js";
import { parseOutlines, serializeOutlines } from "./serialization.js";

const renderers = new WeakMap<Scene, Set<ToonOutlineRenderer>>();
let outlineCount = 0;

function checkMeshList(meshes: readonly AbstractMesh[]): void {
  if (meshes instanceof Array && meshes.every((mesh) => mesh instanceof AbstractMesh)) return;
  const problem = `needs a list of meshes, not ${describeValue(meshes)}. For a node, use addMesh or removeMesh.`;
  throw new CharacterMaterialError(rendererName, problem);
}

/** Draws outlines and inner lines that follow every deformation of their meshes. */
export class ToonOutlineRenderer {
  private readonly noteChange = (outline: Outline): void => this.preparer.noteChange(outline);
  private readonly registry = new OutlineRegistry(this.noteChange);
  private readonly preparer: OutlinePreparer;
  private readonly drawer: PassDrawer;
  private detach?: () => void;

  /** A scene's renderer: the first that was made for it, for instance by loading a saved scene, or else a new one. */
  static Get(scene: Scene): ToonOutlineRenderer {
    return [...(renderers.get(scene) ?? [])][0] ?? new ToonOutlineRenderer(scene);
  }

  constructor(readonly scene: Scene) {
    checkScene(rendererName, scene);
    this.preparer = new OutlinePreparer(scene, this.registry);
    this.drawer = new PassDrawer(scene, this.registry, this.preparer);
    const painter = new OutlinePainter(scene, this.registry, this.preparer, this.drawer);
    const all = (renderers.get(scene) ?? new Set()).add(this);
    renderers.set(scene, all);
    const removeHooks = addSceneHooks(scene, painter);
    const observers = [
      scene.onBeforeRenderObservable.add(() => painter.beforeFrame()),
      scene.onAfterRenderingGroupObservable.add(() => this.drawer.afterGroup()),
      scene.onAfterDrawPhaseObservable.add(() => this.preparer.screen?.afterCamera()),
      scene.onDisposeObservable.add(() => this.dispose()),
    ];
    const removeSaver = addSceneSaver(scene, (saved) => serializeOutlines(this.registry, saved));
    this.detach = () => {
      all.delete(this);
      removeHooks();
      for (const observer of observers) observer.remove(true);
      removeSaver();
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
    const outline = new Outline(outlineCount++, options, this.noteChange);
    const problem = describeObstacle(meshes.map(sourceOf), outline);
    if (problem) throw new CharacterMaterialError(rendererName, problem);
    for (const mesh of meshes) this.registry.set(mesh, outline);
    this.preparer.prepare(outline);
    return outline;
  }

  /** Removes the outlines of a node and its descendants. */
  removeMesh(root: Node): void {
    for (const node of familyOf(rendererName, root)) this.registry.delete(node as AbstractMesh);
  }

  /** Like `removeMesh`, for just these meshes, without their descendants. */
  removeMeshes(meshes: readonly AbstractMesh[]): void {
    checkMeshList(meshes);
    for (const mesh of meshes) this.registry.delete(mesh);
  }

  /** The outline that a mesh is drawn with, if any. */
  getOutline(mesh: AbstractMesh): Outline | null {
    return this.registry.outlineOf(mesh) ?? null;
  }

  /** Removes all outlines. Disposing the scene does this too. */
  dispose(): void {
    for (const mesh of this.registry.meshes) this.registry.delete(mesh);
    this.preparer.dispose();
    this.drawer.dispose();
    this.detach?.();
    this.detach = undefined;
  }
}

AddParser(rendererName, (saved: object, scene, container, rootUrl) =>
  parseOutlines(saved, container, rootUrl, (meshes) => ToonOutlineRenderer.Get(scene).addMeshes(meshes)),
);
