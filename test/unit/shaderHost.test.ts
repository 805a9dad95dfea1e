import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Shaders/pbr.fragment.js";
import "@babylonjs/core/Shaders/pbr.vertex.js";
import { afterEach, beforeEach, describe, expect, test } from "@jest/globals";
import { EyePlugin, FacePlugin, OnCharacterMaterialErrorObservable, ToonPlugin } from "../../plugins/index.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { nullScene } from "../support/nullScene.js";

let reported;
beforeEach(() => {
  reported = [];
  OnCharacterMaterialErrorObservable.add((error) => reported.push(error.message));
});
afterEach(() => OnCharacterMaterialErrorObservable.clear());

describe("a device with 16 varyings", () => {
  /** NullEngine compiles no WGSL, so `bind` shows the host a shader that has these inputs. */
  function toonWith(locations, builtIns = "") {
    const { material, mesh, defines } = nullScene();
    const toon = new ToonPlugin(material);
    const effect = {
      defines: "#define CM_ACTIVE",
      fragmentSourceCode: `struct FragmentInputs {${builtIns}${"@location(0) v: vec4f,".repeat(locations)}}`,
      getEngine: () => ({ currentLimits: { maxInterStageShaderVariables: 16 } }),
    };
    const bind = () => {
      const subMesh = { effect, materialDefines: defines(), getRenderingMesh: () => mesh };
      ShaderHost.of(material).hardBindForSubMesh(null, null, null, subMesh);
    };
    return { material, mesh, defines, toon, bind };
  }

  test("keeps a shader that has just as many", () => {
    const { defines, bind } = toonWith(16, "@builtin(position) position: vec4f,");
    bind();
    expect([defines().TOON, reported]).toEqual([true, []]);
  });

  test("draws a mesh that needs more as plain PBR, says so once, and tries again after a change", () => {
    const { material, mesh, defines, toon, bind } = toonWith(16, "@builtin(front_facing) frontFacing: bool,");
    const other = mesh.clone("other");
    bind();
    expect(defines()).toMatchObject({ TOON: false, CM_ACTIVE: false, ENVIRONMENTBRDF: true });
    material.isReadyForSubMesh(other, other.subMeshes[0], false);
    expect(other.subMeshes[0].materialDefines.TOON).toBe(true);

    toon.pbrBlend = 0.5;
    expect(defines().TOON).toBe(true);
    bind();
    expect(defines().TOON).toBe(false);
    expect(reported).toEqual([
      expect.stringMatching(
        /^ToonPlugin: .* on mesh "ball" needs 17 varyings, and the device allows 16.*setMaximumLimits/,
      ),
    ]);
  });
});

describe("the stock terms that a model has dropped", () => {
  test("return when a clear coat is switched on later, and go again with it", () => {
    const { scene, material, defines } = nullScene();
    new DirectionalLight("sun", Vector3.Down(), scene);
    new ToonPlugin(material);
    const states = [false, true, false].map((isEnabled) => {
      material.clearCoat.isEnabled = isEnabled;
      return defines().SPECULARTERM;
    });
    expect(states).toEqual([false, true, false]);
  });

  test("return when later textures overflow the samplers, unless their source is gone", () => {
    const { scene, material, defines, texture } = nullScene();
    new DirectionalLight("sun", Vector3.Down(), scene);
    const maps = (names) => Object.fromEntries(names.split(" ").map((name) => [`${name}Texture`, texture()]));
    Object.assign(material, maps("microSurface"));
    new ToonPlugin(material, maps("ramp rampRow shade shift brush highlight control line"));
    new FacePlugin(material, maps("shadow noseLight mask fringe"));
    expect(defines().TOON).toBe(true);
    Object.assign(material, maps("albedo ambient opacity emissive lightmap"), { microSurfaceTexture: null });
    expect(defines()).toMatchObject({ TOON: false, SPECULARTERM: true, MICROSURFACEMAP: false });
  });
});

describe("a texture can be replaced and disposed", () => {
  test("in an eye's albedo", () => {
    const { material, defines, texture } = nullScene();
    const old = (material.albedoTexture = texture());
    const eye = new EyePlugin(material, { irisCenter: new Vector2(0.5, 0.5) });
    defines();
    material.albedoTexture = texture();
    old.dispose();
    defines();
    expect(eye.internals.values.albedo === material.albedoTexture).toBe(true);
  });

  test("in a face's painted shadow", () => {
    const { material, defines, texture } = nullScene();
    const old = texture();
    const face = new FacePlugin(material, { shadowTexture: old });
    expect(defines().FACE_PAINTED).toBe(true);
    face.shadowTexture = null;
    expect(material.hasTexture(old)).toBe(false);
    old.dispose();
    expect(defines().FACE_PAINTED).toBe(false);
  });
});
