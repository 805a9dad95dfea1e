// An application that only opens saved scenes, and so names none of the features.
import "@babylonjs/core/Loading/loadingScreen.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import { LoadSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { RegisterCharacterMaterials } from "babylon-character-materials";
import { babylon } from "./babylon.js";

RegisterCharacterMaterials();
Object.assign(window, { BABYLON: { ...babylon, LoadSceneAsync }, CharacterMaterials: {} });
