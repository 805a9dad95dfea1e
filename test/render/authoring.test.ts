import { describe, expect, test } from "@jest/globals";
import { caseText, glslCases } from "../support/glslCases.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const names = Object.keys(glslCases);

/** Draws each case in a column of pixels. */
const casesText = `#version 300 es
precision mediump float;
#define ONE casesOne
${names.map((name, index) => caseText(glslCases[name], `case${index}`)).join("\n")}
void cases_output (void) {
  ${names.map((_, at) => `vec3 result${at} = case${at}(); if (int(gl_FragCoord.x) == ${at}) cmShading.color = result${at};`).join("\n")}
}`.replaceAll("\n", "\r\n");

describe.each(backends)("%s", (backend) => {
  test("GLSL computes what its specification says", async () => {
    const picture = await renderer.run(
      backend,
      (stage, fragment) => {
        stage.orthographic(0.5);
        const parameters = { one: CM.float(1, [0, 1]) };
        const Cases = CM.DefinePlugin({ name: "CasesPlugin", prefix: "cases", parameters, fragment });
        new Cases(stage.sphere({ material: stage.material([0, 0, 0], { unlit: true }) }).material);
        return stage.captureLinear();
      },
      casesText,
      { size: 32 },
    );
    const round = (numbers) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);
    const byName = (value) => Object.fromEntries(names.map((name, index) => [name, round(value(name, index))]));
    expect(byName((_, index) => picture.at(index, 13))).toEqual(byName((name) => glslCases[name].gives));
  });

  test("each input gives what its name says", async () => {
    const picture = await renderer.run(backend, (stage) => {
      stage.orthographic(1);
      stage.sun([0, 0, -1]);
      new B.HemisphericLight("sky", new B.Vector3(0, 0, -1), stage.scene).intensity = 0.5;
      const albedoTexture = stage.texture([[[51], [204]]], { nearest: true });
      const mesh = B.CreatePlane("plane", { size: 2 }, stage.scene);
      mesh.material = stage.material([1, 1, 1], { albedoTexture, roughness: 0.375 });
      const Probe = CM.DefinePlugin({
        name: "ProbePlugin",
        prefix: "probe",
        inputs: ["roughness", "albedoUv", "albedoTexel", "radiance", "restPose", "instanceColor", "deformedUvs"],
        vertex: `out vec3 vRest;
          void probe_deform() {
            cmVertex.uv.x = 1.0 - cmVertex.uv.x;
            cmVertex.position.z += 0.5;
            vRest = vec3(cmRestPosition.z, cmRestNormal.z, cmInstanceColor.g);
          }`,
        fragment: `in vec3 vRest;
          void probe_output() {
            cmShading.color = vec3(cmRoughness, cmAlbedoUv.x, cmDecodeAlbedo(cmAlbedoTexel.rgb).r);
            if (cmSurface.position.x > 0.0) cmShading.color = vRest + cmAmbientRadiance(vec3(0, 0, -1), 0.1);
          }`,
      });
      new Probe(mesh.material);
      return stage.captureLinear();
    });
    const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));
    expect(picture.at(32, 64)).toEqual(near([0.375, 1 - 32.5 / 128, 0.8]));
    expect(picture.at(96, 64)).toEqual(near([0.5, -0.5, 1.5]));
  });

  test("vertex hooks, varyings, attributes and textures work under toon, beside a namesake, and once saved", async () => {
    const { drawn, reloaded, redefined } = await renderer.run(backend, async (stage) => {
      stage.orthographic(1);
      stage.sun([0, 0, -1]);
      const mesh = B.CreatePlane("plane", { size: 1 }, stage.scene);
      mesh.setVerticesData("weight", [1, 1, 1, 1], false, 1);
      const material = (mesh.material = stage.material([0, 0, 0]));
      const Paint = CM.DefinePlugin({
        name: "PaintPlugin",
        prefix: "paint",
        parameters: { shift: CM.vector3(0.5), map: CM.texture(), isOn: CM.flag(true) },
        vertex: `out vec2 vUv; flat out int vCorner; in float weight;
          void paint_displace() { vUv = cmVertex.uv; vCorner = gl_VertexID / 4 + 1; cmVertex.worldPosition += weight * paintShift; }`,
        fragment: `in vec2 vUv; flat in int vCorner;
          float amount() { return texture(paintMap, vUv).r * float(vCorner); }
          void paint_surface() {
          #ifdef PAINT_IS_ON
            cmSurface.albedo.r = amount();
          #endif
          }`,
      });
      // The same prefix, helper and varying as the first, and a prefix that Babylon has as a define.
      const tint = (name, prefix, channel) =>
        CM.DefinePlugin({
          name,
          prefix,
          vertex: `attribute float weight; varying float vUv; void ${prefix}_deform() { vUv = weight; }`,
          fragment: `varying float vUv; float amount() { return vUv; }
            void ${prefix}_surface() { cmSurface.albedo.${channel} = amount(); }`,
        });
      new CM.ToonPlugin(material);
      new Paint(material, { map: stage.texture([[[0], [255]]], { nearest: true }) });
      new (tint("OtherPaintPlugin", "paint", "g"))(material);
      const first = new (tint("FogPlugin", "fog", "g"))(material);
      const drawn = await stage.capture();
      first.dispose();
      new (tint("FogPlugin", "fog", "b"))(material);
      const redefined = await stage.capture();
      // Babylon saves no attributes but its own.
      const json = JSON.stringify(material.serialize());
      mesh.material = B.Material.Parse(JSON.parse(json), stage.scene, "");
      return { drawn, redefined, reloaded: await stage.capture() };
    });
    // The plane has moved from the middle of the picture to its right half.
    expect([48, 80, 112].map((x) => drawn.at(x, 64))).toEqual([
      [0, 0, 0],
      [0, 255, 0],
      [255, 255, 0],
    ]);
    expect(redefined.at(80, 64)).toEqual([0, 255, 255]);
    expect(reloaded.differences(redefined)).toBe(0);
  });
});
