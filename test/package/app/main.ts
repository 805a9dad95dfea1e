// An application as users write it: deep imports, and nothing of Babylon's that it does not name. It hands those few
// names to the test page, which builds its scenes from them.
import {
  CreateFur,
  CreateHairCards,
  CreateHairStrands,
  Dota2Plugin,
  EyePlugin,
  FacePlugin,
  HairPlugin,
  MatcapPlugin,
  MToonPlugin,
  RimPlugin,
  StrokesPlugin,
  ToonOutlineRenderer,
  ToonPlugin,
} from "babylon-character-materials";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { babylon } from "./babylon.js";

Object.assign(window, {
  BABYLON: { ...babylon, CreateBox, CreateSphere, RawTexture, Texture },
  CharacterMaterials: {
    ...{ CreateFur, CreateHairCards, CreateHairStrands, ToonOutlineRenderer },
    ...{ Dota2Plugin, HairPlugin, MToonPlugin, ToonPlugin },
    ...{ EyePlugin, FacePlugin, MatcapPlugin, RimPlugin, StrokesPlugin },
  },
});
