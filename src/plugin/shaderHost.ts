import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../errors.js";
import { awaitNewShader, reviseShader } from "../mesh/reviseShader.js";
import type { Defines } from "../parameters/shaderBinding.js";
import type { Stage } from "../shading/anchors.js";
import {
  countStockSamplers,
  dropReplacedTerms,
  hasAmbientLight,
  maxSamplers,
  restoreReplacedTerms,
  switchOff,
} from "../shading/stockDefines.js";
import { describeVaryingOverflow } from "../shading/varyings.js";
import { composeShader, describeMissingAnchor } from "./composeShader.js";
import type { PluginDefinition } from "./definition.js";
import { ShaderFeature, type FeatureOwner } from "./shaderFeature.js";

const hostName = "CharacterShaderHost";
const attributeDefines = "CM_VERTEX_COLOR CM_SMOOTH_NORMAL";
const uniformSizes = { float: 1, vec2: 2, vec3: 3, vec4: 4, mat4: 16 };

/** After the plugins of Babylon and of users, so that it sees their final defines and vertex positions. */
export const hostPriority = 1000;

/**
 * The one Babylon plugin that does the work of all character plugins on a material. With a single owner, shader code
 * and the uniform layout are the same in whatever order the plugins were added.
 */
export class ShaderHost extends MaterialPluginBase {
  features: readonly ShaderFeature[] = [];
  isDisposed = false;
  /** The extra vertex attributes of the shader being prepared. */
  private readonly attributes = new Set<string>();
  /** The meshes whose shader turned out to have too many varyings. They get another try when a plugin changes. */
  private overfull = new WeakSet<AbstractMesh>();
  private readonly checkedEffects = new WeakSet<Effect>();

  static find(material: PBRBaseMaterial): ShaderHost | null {
    return material.pluginManager?.getPlugin<ShaderHost>(hostName) ?? null;
  }

  static of(material: PBRBaseMaterial): ShaderHost {
    return ShaderHost.find(material) ?? new ShaderHost(material);
  }

  private constructor(material: PBRBaseMaterial) {
    super(material, hostName, hostPriority, undefined, false);
    this.doNotSerialize = true;
    this.registerForExtraEvents = true;
    this._enable(true);
  }

  add(definition: PluginDefinition, owner: FeatureOwner): void {
    this.setFeatures([...this.features, new ShaderFeature(definition, owner)]);
  }

  remove(owner: FeatureOwner): void {
    this.setFeatures(this.features.filter((feature) => feature.owner !== owner));
  }

  /** Has the material choose its shader again, even when frozen. */
  markVariantChanged(): void {
    this.overfull = new WeakSet();
    this.reviseShaders();
  }

  private reviseShaders(): void {
    const material = this._material;
    material.markDirty(true);
    for (const { subMeshes } of material.getScene().meshes) {
      for (const subMesh of subMeshes ?? []) if (subMesh.getMaterial(false) === material) reviseShader(subMesh);
    }
  }

  /** Has Babylon read the defines, uniforms and code again. */
  private setFeatures(features: ShaderFeature[]): void {
    this.features = features.sort(
      ({ definition: a }, { definition: b }) => a.order - b.order || (a.prefix < b.prefix ? -1 : 1),
    );
    const manager = this._pluginManager;
    manager._plugins = manager._plugins.filter((plugin) => plugin !== this);
    manager._addPlugin(this);
    this.markVariantChanged();
    // Until the surface is drawn again, a ShadowDepthWrapper would bind its old shader to the emptied uniform buffer.
    const wrapper = this._material.shadowDepthWrapper as unknown as { _subMeshToEffect: Map<unknown, unknown> } | null;
    wrapper?._subMeshToEffect.clear();
  }

  override getClassName(): string {
    return hostName;
  }

  override isCompatible(): boolean {
    return true;
  }

  override collectDefines(declared: Record<string, { type: string; default: unknown }>): void {
    const defines: Defines = {};
    switchOff(defines, `CM_ACTIVE CM_MODEL CM_STOCK_SPECULAR CM_AMBIENT CM_RIGHT_HANDED ${attributeDefines}`);
    for (const feature of this.features) feature.writeDefines(defines);
    for (const name in defines) declared[name] = { type: typeof defines[name], default: defines[name] };
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> | null {
    // Babylon loads its shaders on first use, so a plugin made before that is checked here.
    return this.checkAnchors() ? composeShader(this.definitions, !!language).code[stage as Stage] : null;
  }

  override getUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    const uniforms = this.features.flatMap((feature) => feature.bindings.flatMap((binding) => binding.uniforms));
    return { ubo: uniforms.map(({ name, type }) => ({ name, type, size: uniformSizes[type] })) };
  }

  override getSamplers(samplers: string[]): void {
    for (const feature of this.features) {
      for (const { parameter, sampler } of feature.bindings) if (parameter.texture) samplers.push(sampler);
    }
  }

  override getAttributes(attributes: string[]): void {
    attributes.push(...[...this.attributes].filter((name) => !attributes.includes(name)));
  }

  override isReadyForSubMesh(
    defines: MaterialDefines,
    _scene: Scene,
    _engine: AbstractEngine,
    subMesh: SubMesh,
  ): boolean {
    if (defines.isDirty) awaitNewShader(this._material, subMesh);
    if (!defines._areTexturesDirty) return true;
    // Internals are not asked: until `prepare` has run, they may hold a texture that has since been disposed.
    return this.features.every(
      (feature) => !feature.isEnabled || feature.parameters.textures.every((texture) => texture.isReadyOrNotBlocking()),
    );
  }

  override prepareDefinesBeforeAttributes(materialDefines: MaterialDefines, scene: Scene, mesh: AbstractMesh): void {
    // Babylon asks on every frame, but only a dirty set of defines leads to a new shader.
    if (!materialDefines.isDirty) return;
    const defines = materialDefines as unknown as Defines;
    restoreReplacedTerms(defines);
    let enabled =
      this.checkAnchors() && !this.overfull.has(mesh)
        ? this.features.filter(({ owner }) => owner.isEnabledOn?.(mesh) ?? owner.isEnabled)
        : [];
    if (enabled.some((feature) => feature.owner.dropsLighting)) {
      enabled = enabled.filter((feature) => feature.definition.shapesSurface);
    }
    const stock = { ...defines };
    this.writeDefines(defines, enabled, scene, mesh);

    const samplers = enabled.reduce(
      (sum, feature) => sum + feature.countSamplers(defines),
      countStockSamplers(defines),
    );
    if (enabled.length && samplers > maxSamplers) {
      reportError(
        this,
        enabled.map((feature) => feature.definition.name).join(", "),
        `material "${this._material.name}" needs ${samplers} samplers on mesh "${mesh.name}", and devices offer ` +
          `${maxSamplers}. It is drawn as plain PBR until a texture or a shadow is removed.`,
      );
      Object.assign(defines, stock);
      this.writeDefines(defines, [], scene, mesh);
    }
  }

  override hardBindForSubMesh(buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    this.checkVaryings(subMesh);
    for (const feature of this.features) if (feature.definition.bindsPerMesh) feature.bind(buffer, subMesh);
  }

  override bindForSubMesh(buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    for (const feature of this.features) if (!feature.definition.bindsPerMesh) feature.bind(buffer, subMesh);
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
    return this.features.map((feature) => feature.definition);
  }

  private checkAnchors(): boolean {
    const problem = describeMissingAnchor(this.definitions, !!this._material.shaderLanguage);
    if (problem) reportError(this, `Material "${this._material.name}"`, problem);
    return !problem;
  }

  /** Only a finished shader shows how many it has, so the device reports the first frame too. */
  private checkVaryings(subMesh: SubMesh): void {
    const { effect } = subMesh;
    if (!effect || this.checkedEffects.has(effect) || !subMesh.materialDefines?.CM_ACTIVE) return;
    const problem = describeVaryingOverflow(effect);
    if (!problem) return void this.checkedEffects.add(effect);
    const mesh = subMesh.getRenderingMesh();
    reportError(
      this,
      this.definitions.map(({ name }) => name).join(", "),
      `material "${this._material.name}" on mesh "${mesh.name}" ${problem}, so it is drawn as plain PBR. ` +
        "Create the engine with setMaximumLimits, remove a plugin, or use fewer shadow cascades.",
    );
    this.overfull.add(mesh);
    this.reviseShaders();
  }

  private writeDefines(defines: Defines, enabled: ShaderFeature[], scene: Scene, mesh: AbstractMesh): void {
    const isUnlit = enabled.some((feature) => feature.owner.dropsLighting);
    const model = isUnlit ? undefined : enabled.find((feature) => feature.definition.isLightingModel);
    const keepsSpecular = !!model?.owner.keepsStockSpecular;
    if (model) dropReplacedTerms(defines, keepsSpecular);
    defines.CM_ACTIVE = enabled.length > 0;
    defines.CM_MODEL = !!model;
    defines.CM_STOCK_SPECULAR = keepsSpecular;
    defines.CM_AMBIENT = hasAmbientLight(defines);
    defines.CM_RIGHT_HANDED = scene.useRightHandedSystem;
    switchOff(defines, attributeDefines);
    this.attributes.clear();
    for (const feature of this.features) {
      const isEnabled = enabled.includes(feature);
      if (isEnabled) feature.owner.prepare?.({ mesh, defines, attributes: this.attributes });
      feature.writeDefines(defines, isEnabled ? mesh : undefined);
    }
  }
}
