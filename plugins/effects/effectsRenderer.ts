import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addSceneHooks, unsortedGroupOf, type SceneHooks } from "../../src/babylon/sceneHooks.js";
import { translucentListOf } from "../../src/babylon/translucentOrder.js";
import { isDrawnInColor } from "../../src/passes/draws.js";
import type { Character } from "./character.js";
import { FadeLayers } from "./fadeLayers.js";
import { Marks } from "./marks/marks.js";
import { restRow } from "./rows.js";
import { ShadedMeshes } from "./shadedMeshes.js";

const renderers = /* @__PURE__ */ new WeakMap<Scene, EffectsRenderer>();

/** The effects of all characters in a scene. It exists while there are any. */
export class EffectsRenderer implements SceneHooks {
  /** In the order of their ranks. */
  private readonly characters: Character[] = [];
  private readonly meshes: ShadedMeshes;
  private readonly layers: FadeLayers;
  private readonly marks: Marks;
  /** The submeshes of the present rendering group that may have to be drawn again. */
  private readonly drawn = { subMeshes: [] as SubMesh[], count: 0, isComplete: true };
  private isInUse = false;
  private hasChanged = false;
  private frameId = -1;
  private readonly detach: () => void;

  static of(scene: Scene): EffectsRenderer {
    return renderers.get(scene) ?? new EffectsRenderer(scene);
  }

  private constructor(private readonly scene: Scene) {
    renderers.set(scene, this);
    this.meshes = new ShadedMeshes(scene, () => this.layers.blend());
    this.layers = new FadeLayers(scene, this.meshes, this.drawn);
    this.marks = new Marks(scene, this.meshes, this.drawn);
    const removeHooks = addSceneHooks(scene, this);
    const observers = [
      scene.onBeforeRenderingGroupObservable.add(() => this.beforeGroup()),
      scene.onAfterRenderingGroupObservable.add(() => this.marks.draw()),
    ];
    this.detach = () => {
      renderers.delete(scene);
      removeHooks();
      for (const observer of observers) observer.remove(true);
      for (const part of [this.marks, this.layers, this.meshes]) part.dispose();
    };
  }

  add(character: Character): void {
    const { characters } = this;
    let index = characters.length;
    while (index && characters[index - 1].rank > character.rank) index--;
    characters.splice(index, 0, character);
  }

  remove(character: Character): void {
    this.characters.splice(this.characters.indexOf(character), 1);
    this.meshes.release(character);
    this.noteChange();
    if (!this.characters.length) this.detach();
  }

  noteChange(): void {
    this.hasChanged = true;
  }

  isReady(): boolean {
    const { meshes } = this;
    meshes.hasRevised = false;
    if (this.hasChanged) this.update();
    // World matrices may change before the next frame.
    this.frameId = -1;
    return !meshes.hasRevised && this.marks.isReady;
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh): void {
    if (!this.isInUse || this.drawn.isComplete) return;
    this.hideLayers();
    if (isDrawnInColor(mesh)) this.note(subMesh);
  }

  afterOpaque(): void {
    if (!this.isInUse || this.drawn.isComplete) return;
    this.drawn.isComplete = true;
    const group = unsortedGroupOf(this.scene);
    if (group) {
      this.hideLayers();
      const { data, length } = translucentListOf(group);
      for (let index = 0; index < length; index++) if (data[index].getMaterial()) this.note(data[index]);
    }
    this.layers.schedule();
  }

  private beforeGroup(): void {
    const { drawn, scene } = this;
    // Colours change in place and characters move, so those in use are read in every frame.
    if (this.hasChanged || (this.isInUse && this.frameId !== scene.getFrameId())) this.update();
    drawn.count = 0;
    drawn.isComplete = false;
    // Until a surface is drawn, this may be a shadow map, which has no layers.
    this.meshes.internals.values.draw.set(-1, 0, 1, 1);
    if (this.isInUse) this.meshes.fillTables();
  }

  private hideLayers(): void {
    if (this.layers.canDraw) this.meshes.internals.values.draw.set(0, 0, 1, 0);
  }

  private note(subMesh: SubMesh): void {
    const { meshes, drawn } = this;
    const hasEffects =
      meshes.has(subMesh.getRenderingMesh()) || meshes.rows.rowOf(subMesh.getEffectiveMesh()) !== restRow;
    if (hasEffects) drawn.subMeshes[drawn.count++] = subMesh;
  }

  private update(): void {
    const { characters, meshes, layers, marks } = this;
    this.frameId = this.scene.getFrameId();
    this.hasChanged = this.isInUse = false;
    meshes.clear();
    layers.clear();
    marks.clear();
    for (let index = 0; index < characters.length; index++) {
      const character = characters[index];
      if (!character.update()) continue;
      this.isInUse = true;
      character.layer = layers.assign(character);
      character.mark = marks.assign(character);
      meshes.write(character);
      if (character.isPreparing) marks.prepare();
      character.isPreparing = false;
    }
  }
}
