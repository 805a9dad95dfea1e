import "@babylonjs/core/Animations/animatable.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { BackgroundMaterial } from "@babylonjs/core/Materials/Background/backgroundMaterial.js";
import { HDRCubeTexture } from "@babylonjs/core/Materials/Textures/hdrCubeTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

// The page runs this file, and also appends its text to the code for a whole scene.

export interface Lighting {
  toLight: Vector3;
  lightColor: Color3;
  lightIntensity: number;
  castsShadows: boolean;
  backLightIntensity: number;
  skyIntensity: number;
  environment: string;
  environmentIntensity: number;
  showsEnvironment: boolean;
  backdrop: Color3;
  hasFloor: boolean;
}

/** The camera's two angles; then its distance, and its target from the model's centre, in model sizes. */
export type View = [alpha: number, beta: number, distance: number, x: number, y: number, z: number];

/** A camera, lights and a floor that fit a model of any size. */
export class Stage {
  readonly camera: ArcRotateCamera;
  /** The model's longest side. */
  readonly size: number;
  readonly center: Vector3;
  private readonly sun: DirectionalLight;
  private readonly backLight: DirectionalLight;
  private readonly sky: HemisphericLight;
  private readonly floor: Mesh;
  private readonly skybox: Mesh;

  constructor(root: Node) {
    const scene = root.getScene();
    const { min, max } = root.getHierarchyBoundingVectors();
    const size = (this.size = Math.max(...max.subtract(min).asArray()) || 1);
    this.center = Vector3.Center(min, max);

    this.camera = scene.activeCamera = new ArcRotateCamera("camera", 0, 0, size, this.center.clone(), scene);
    Object.assign(this.camera, { fov: 0.45, minZ: size / 25, maxZ: size * 25, panningSensibility: 2000 / size });
    Object.assign(this.camera, { lowerRadiusLimit: size / 5, upperRadiusLimit: size * 20, wheelDeltaPercentage: 0.01 });
    this.camera.useNaturalPinchZoom = true;
    this.camera.attachControl();

    for (const light of [...scene.lights]) light.dispose();
    this.sun = new DirectionalLight("sun", Vector3.Down(), scene);
    this.sky = new HemisphericLight("sky", Vector3.Up(), scene);
    this.backLight = new DirectionalLight("back light", Vector3.Down(), scene);
    this.backLight.diffuse = this.backLight.specular = new Color3(0.8, 0.9, 1);
    Object.assign(this.sun, { shadowFrustumSize: 1.6 * size, shadowMinZ: size, shadowMaxZ: 6 * size });
    const shadows = new ShadowGenerator(1024, this.sun);
    Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0.002, normalBias: 0.005 * size });
    for (const mesh of scene.meshes) {
      if (!mesh.isAnInstance) mesh.receiveShadows = true;
      // Skinned meshes keep the bounds of their rest pose.
      mesh.alwaysSelectAsActiveMesh = true;
      shadows.addShadowCaster(mesh, false);
    }

    this.floor = CreateGround("floor", { width: 4 * size, height: 4 * size }, scene);
    this.floor.position.set(this.center.x, min.y, this.center.z);
    this.floor.receiveShadows = true;
    const shade = { shadowOnly: true, primaryColor: new Color3(0.01, 0.01, 0.05), alpha: 0.22 };
    this.floor.material = Object.assign(new BackgroundMaterial("floor", scene), shade);

    this.skybox = CreateBox("skybox", { size: 24 * size, sideOrientation: Mesh.BACKSIDE }, scene);
    this.skybox.infiniteDistance = true;
    this.skybox.material = Object.assign(new BackgroundMaterial("skybox", scene), {
      maxSimultaneousLights: 0,
      reflectionBlur: 0.15,
    });
  }

  get view(): View {
    const { alpha, beta, radius, target } = this.camera;
    const { x, y, z } = target.subtract(this.center).scale(1 / this.size);
    return [alpha, beta, radius / this.size, x, y, z];
  }

  set view([alpha, beta, distance, x, y, z]: View) {
    this.camera.target.set(x, y, z).scaleInPlace(this.size).addInPlace(this.center);
    Object.assign(this.camera, { alpha, beta, radius: distance * this.size });
  }

  /** @param onError hears of an environment that could not be downloaded */
  light(lighting: Lighting, onError?: (url: string) => void): void {
    const { sun, backLight, floor } = this;
    const scene = sun.getScene();
    sun.direction = lighting.toLight.normalizeToNew().negate();
    sun.position = this.center.subtract(sun.direction.scale(2 * this.size));
    sun.diffuse = sun.specular = lighting.lightColor;
    sun.intensity = lighting.lightIntensity;
    sun.shadowEnabled = lighting.castsShadows;
    backLight.direction.set(-sun.direction.x, -0.4, -sun.direction.z).normalize();
    backLight.intensity = lighting.backLightIntensity;
    backLight.setEnabled(backLight.intensity > 0);
    this.sky.intensity = lighting.skyIntensity;
    floor.setEnabled(lighting.hasFloor && lighting.castsShadows);
    scene.clearColor = lighting.backdrop.toGammaSpace().toColor4();
    scene.environmentIntensity = lighting.environmentIntensity;

    const url = lighting.environment === "none" ? undefined : `${lighting.environment}.hdr`;
    if (url !== scene.environmentTexture?.name) this.loadEnvironment(url, onError);
    this.skybox.setEnabled(!!url && lighting.showsEnvironment);
  }

  private loadEnvironment(url?: string, onError?: (url: string) => void): void {
    const scene = this.sun.getScene();
    const sky = this.skybox.material as BackgroundMaterial;
    // Materials would wait for it for ever.
    const giveUp = () => {
      if (scene.isDisposed || url !== scene.environmentTexture?.name) return;
      this.loadEnvironment();
      this.skybox.setEnabled(false);
      onError?.(url!);
    };
    for (const texture of [scene.environmentTexture, sky.reflectionTexture]) texture?.dispose();
    const load = () => (url ? new HDRCubeTexture(url, scene, 128, false, true, false, false, null, giveUp) : null);
    scene.environmentTexture = load();
    sky.reflectionTexture = load();
    if (sky.reflectionTexture) sky.reflectionTexture.coordinatesMode = Constants.TEXTURE_SKYBOX_MODE;
  }

  /** Loops one of the scene's animations or, given a frame, holds it there. */
  play(index: number, frame: number | null): void {
    const scene = this.sun.getScene();
    const chosen = scene.animationGroups[index];
    for (const group of scene.animationGroups) if (group !== chosen && group.isStarted) group.reset().stop();
    chosen?.play(true);
    if (frame !== null) chosen?.pause().goToFrame(frame);
    scene.animationTimeScale = frame === null ? 1 : 0;
  }
}
