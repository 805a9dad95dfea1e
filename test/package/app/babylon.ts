// The least of Babylon that draws a lit PBR scene.
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import { Scene } from "@babylonjs/core/scene.js";

export const babylon = {
  ...{ ArcRotateCamera, Camera, DirectionalLight, Engine, PBRMaterial, Scene, WebGPUEngine },
  ...{ Color3, Color4, EncodeArrayBufferToBase64, Logger, Vector2, Vector3 },
};
