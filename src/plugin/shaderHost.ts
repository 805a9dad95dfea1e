import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { declareUniforms, renewPluginCode } from "../babylon/pluginManager.js";
import { areTexturesDirty, awaitNewShader, repeatsLastDraw, reviseShadersOf } from "../babylon/shaderChoice.js";
import type { Stage } from "../babylon/shaderText/insertion.js";
import { describeVaryingOverflow } from "../babylon/shaderText/varyings.js";
import { dropMorphs, restoreReplacedTerms } from "../babylon/stockDefines.js";
import { reportError } from "../errors.js";
import { chooseVariant, type Variant } from "./chooseVariant.js";
import { composeShader } from "./composeShader.js";
import type { PluginDefinition } from "./definition.js";
import { ShaderFeature, type FeatureOwner } from "./shaderFeature.js";
import { describeUnsupported, dialectOf } from "./support.js";

const hostName = "CharacterShaderHost";

/** After the plugins of Babylon and of users, so that it sees their final defines and vertex positions. */
export const hostPriority = 1000;

const effectDefines = /* @__PURE__ */ new WeakMap<Effect, ReadonlySet<string>>();
const effectsWithinLimits = /* @__PURE__ */ new WeakSet<Effect>();

/** What a shader was compiled with. A submesh's own defines are already those of its next shader. */
function definesOf(effect: Effect): ReadonlySet<string> {
  let names = effectDefines.get(effect);
  if (!names) effectDefines.set(effect, (names = new Set(effect.defines.match(/(?<=#define )\w+/g))));
  return names;
}

const inOrder = ({ definition: a }: ShaderFeature, { definition: b }: ShaderFeature) =>
  a.order - b.order || (a.prefix < b.prefix ? -1 : 1);

/**
 * The one Babylon plugin that does the work of all character plugins on a material. With a single owner, shader code is
 * the same in whatever order the plugins were added. Their uniforms stay out of the material's uniform buffer, so a
 * shader goes on drawing while the one for a new set of plugins compiles.
 */
export class ShaderHost extends MaterialPluginBase {
  features: readonly ShaderFeature[] = [];
  isDisposed = false;
  /** The features and, for shaders that are still being drawn or compiled, the last of each kind that was removed. */
  private known: readonly ShaderFeature[] = [];
  /** That of the defines which Babylon is preparing. */
  private variant?: Variant;
  /** Counts the changes that need other shaders. Each set of defines notes the one that it has seen. */
  private revision = 0;
  private readonly choices = new WeakMap<MaterialDefines, { revision: number; variant: Variant }>();
  /** The meshes whose shader turned out to have too many varyings. They get another try when a plugin changes. */
  private overfull = new WeakSet<AbstractMesh>();

  static find(material: PBRBaseMaterial): ShaderHost | null {
    return material.pluginManager?.getPlugin<ShaderHost>(hostName) ?? null;
  }

  static of(material: PBRBaseMaterial): ShaderHost {
    return ShaderHost.find(material) ?? new ShaderHost(material);
  }

  private constructor(private readonly material: PBRBaseMaterial) {
    super(material, hostName, hostPriority, undefined, false);
    this.doNotSerialize = true;
    this.registerForExtraEvents = true;
    // eslint-disable-next-line no-restricted-syntax -- Babylon documents this one for subclasses.
    this._enable(true);
  }

  add(definition: PluginDefinition, owner: FeatureOwner): void {
    const feature = new ShaderFeature(definition, owner);
    this.features = [...this.features, feature].sort(inOrder);
    this.known = [...this.known.filter((other) => other.define !== feature.define), feature].sort(inOrder);
    renewPluginCode(this.material, this);
    // One that is off until a pass of its own changes no shader that exists.
    if (owner.isEnabled) this.markVariantChanged();
  }

  remove(owner: FeatureOwner): void {
    this.features = this.features.filter((feature) => feature.owner !== owner);
    if (!this.isDisposed) this.markVariantChanged();
  }

  /** Has the material choose its shader again, even when frozen. */
  markVariantChanged(): void {
    this.overfull = new WeakSet();
    this.revision++;
    reviseShadersOf(this.material);
  }

  override getClassName(): string {
    return hostName;
  }

  override isCompatible(): boolean {
    return true;
  }

  override getCustomCode(stage: string): Record<string, string> | null {
    const { material } = this;
    // Babylon loads its shaders on first use, so a plugin made before that is checked here.
    if (!this.checkSupport()) return null;
    return composeShader(this.definitions, dialectOf(material.getScene(), material)).code[stage as Stage];
  }

  override getAttributes(attributes: string[]): void {
    const { enabled = [], attributes: extra = [] } = this.variant ?? {};
    attributes.push(...[...extra].filter((name) => !attributes.includes(name)));
    const bindings = enabled.flatMap((feature) => feature.bindings);
    declareUniforms(
      this.material,
      // Without uniform buffers Babylon sends the projection, but only to a shader that lists it.
      ["projection", ...bindings.flatMap(({ uniforms }) => uniforms.map(({ name }) => name))],
      bindings.flatMap(({ parameter, sampler }) => (parameter.texture ? sampler : [])),
    );
  }

  override isReadyForSubMesh(
    defines: MaterialDefines,
    _scene: Scene,
    _engine: AbstractEngine,
    subMesh: SubMesh,
  ): boolean {
    // A mesh that has the material for one render pass only is not among those that were told.
    if ((this.choices.get(defines)?.revision ?? 0) !== this.revision) defines.markAllAsDirty();
    if (defines.isDirty) awaitNewShader(this.material, subMesh);
    if (!areTexturesDirty(defines)) return true;
    // Internals are not asked: until `prepare` has run, they may hold a texture that has since been disposed.
    return this.features.every(
      (feature) => !feature.isEnabled || feature.parameters.textures.every((texture) => texture.isReadyOrNotBlocking()),
    );
  }

  override prepareDefinesBeforeAttributes(defines: MaterialDefines, _scene: Scene, mesh: AbstractMesh): void {
    // Babylon asks on every frame, but only a dirty set of defines leads to a new shader.
    if (!defines.isDirty) return;
    const candidates = this.checkSupport(mesh) && !this.overfull.has(mesh) ? this.features : [];
    const variant = chooseVariant(this.material, mesh, defines, candidates);
    this.choices.set(defines, { revision: this.revision, variant });
  }

  override prepareDefines(defines: MaterialDefines): void {
    if (!defines.isDirty) return;
    this.variant = this.choices.get(defines)?.variant;
    if (this.variant?.enabled.some(({ owner }) => owner.dropsMorphs)) {
      dropMorphs(defines);
    }
  }

  override hardBindForSubMesh(_buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    // Babylon binds by the defines. While their shader compiles, the one being drawn may need what they have dropped.
    if (subMesh.materialDefines?.isDirty) restoreReplacedTerms(subMesh.materialDefines);
    this.checkVaryings(subMesh);
    this.bind(subMesh, true);
  }

  override bindForSubMesh(_buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    // Without uniform buffers, Babylon sends the view only for fog, shadows and reflections.
    this.material.bindView(subMesh.effect!);
    this.bind(subMesh, false);
  }

  override getActiveTextures(textures: BaseTexture[]): void {
    for (const feature of this.features) textures.push(...feature.parameters.textures);
  }

  override getAnimatables(animatables: object[]): void {
    for (const feature of this.features) {
      animatables.push(...feature.parameters.textures.filter((texture) => texture.animations.length));
    }
  }

  override hasTexture(texture: BaseTexture): boolean {
    return this.features.some((feature) => feature.parameters.textures.includes(texture));
  }

  override dispose(): void {
    this.isDisposed = true;
  }

  private get definitions(): PluginDefinition[] {
    return this.known.map((feature) => feature.definition);
  }

  private bind(subMesh: SubMesh, isPerMesh: boolean): void {
    const effect = subMesh.effect!;
    const defines = definesOf(effect);
    for (let index = 0; index < this.known.length; index++) {
      const feature = this.known[index];
      if (!!feature.definition.bindsPerMesh !== isPerMesh || !defines.has(feature.define)) continue;
      if (this.features.includes(feature)) feature.owner.beforeBind?.(subMesh);
      feature.send(effect, defines, isPerMesh && repeatsLastDraw(this.material, subMesh));
    }
  }

  private checkSupport(mesh?: AbstractMesh): boolean {
    const { material } = this;
    const problem = describeUnsupported(this.definitions, material.getScene(), material, mesh);
    if (problem) reportError(this, `Material "${material.name}"`, problem);
    return !problem;
  }

  /** Only a finished shader shows how many it has, so the device reports the first frame too. */
  private checkVaryings(subMesh: SubMesh): void {
    const effect = subMesh.effect!;
    if (effectsWithinLimits.has(effect) || !definesOf(effect).has("CM_ACTIVE")) return;
    const problem = describeVaryingOverflow(effect);
    if (!problem) return void effectsWithinLimits.add(effect);
    const mesh = subMesh.getRenderingMesh();
    reportError(
      this,
      this.features.map(({ definition }) => definition.name).join(", "),
      `material "${this.material.name}" on mesh "${mesh.name}" ${problem}, so it is drawn as plain PBR. ` +
        "Create the engine with setMaximumLimits, or remove a plugin.",
    );
    this.overfull.add(mesh);
    reviseShadersOf(this.material);
  }
}
