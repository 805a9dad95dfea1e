import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

// A white ball of radius 1 faces the camera, black in the shade. Its UVs are a projection from the front.
const setup = `
  window.head = (stage, options) => {
    stage.orthographic(2);
    const mesh = stage.sphere({ segments: 16 });
    const positions = mesh.getVerticesData("position");
    mesh.setVerticesData("uv", [...positions].flatMap((value, index) => (index % 3 < 2 ? [0.5 + value / 2] : [])));
    const toon = new CM.ToonPlugin(mesh.material, { threshold: 0, shadeColor: B.Color3.Black() });
    const place = { forward: new B.Vector3(0, 0, -1), center: B.Vector3.Zero(), radius: 1 };
    const sun = stage.sun();
    /** Puts the light this far round from the camera, toward the right of the picture. */
    const aim = (azimuth, elevation = 0) => {
      const level = Math.cos(elevation);
      sun.direction.set(-level * Math.sin(azimuth), -Math.sin(elevation), level * Math.cos(azimuth));
      sun.position = sun.direction.scale(-10);
    };
    return { mesh, toon, sun, aim, face: new CM.FacePlugin(mesh.material, { ...place, ...options }) };
  };
  /** A map whose threshold is u: under a light at azimuth a, the edge stands at x = 2a / π − 1. */
  window.rampMap = (stage) => stage.texture([Array.from({ length: 128 }, (_, x) => [Math.round((x + 0.5) * (255 / 128))])]);`;
const renderer = useRenderer({ setup });

const isLit = ([red]) => red > 128;
/** Pictures show −2 to 2 in 96 pixels. */
const pixel = (x) => 48 + 24 * x;
/** Where the lit part of a row begins, in world units. */
const edgeOf = (picture, y = 0) =>
  (Array.from({ length: 96 }).findIndex((_, x) => isLit(picture.at(x, pixel(-y)))) - 48) / 24;
const expectNear = (value, expected, tolerance = 0.06) => expect(Math.abs(value - expected)).toBeLessThan(tolerance);

describe.each(backends)("FacePlugin on %s", (backend) => {
  const run = (scene, input) => renderer.run(backend, scene, input, { size: 96 });

  test("a threshold map sweeps, mirrors and shrinks with the light, and ends at the neck without a seam", async () => {
    const azimuths = [0.3, 0.8, 1.3, 1.8, 2.3, 2.8];
    const { right, left, overhead, flipped, neck, plain } = await run(async (stage, azimuths) => {
      const { mesh, toon, aim, face } = window.head(stage, { shadowTexture: window.rampMap(stage) });
      const shoot = (...angles) => (aim(...angles), stage.capture());
      const pictures = { right: [], left: [] };
      for (const azimuth of azimuths) {
        pictures.right.push(await shoot(azimuth));
        pictures.left.push(await shoot(-azimuth));
      }
      pictures.overhead = await shoot(0, Math.PI / 2);
      // The same map, painted for the other side.
      face.shadowTexture = stage.texture([Array.from({ length: 128 }, (_, x) => [255 - 2 * x])]);
      face.shadowLightSide = "left";
      pictures.flipped = await shoot(azimuths[2]);
      B.CreateCylinderVertexData({ height: 4, diameter: 1.6, subdivisions: 48 }).applyToMesh(mesh);
      mesh.setVerticesData("uv", new Float32Array(2 * mesh.getTotalVertices()).fill(0.5));
      toon.softness = 1;
      face.neckFade = 0.5;
      pictures.neck = await shoot(1.5);
      face.center.y = 100;
      return { ...pictures, plain: await stage.capture() };
    }, azimuths);
    azimuths.forEach((azimuth, index) => {
      expectNear(edgeOf(right[index]), (2 * azimuth) / Math.PI - 1);
      expect(right[index].count((color, x, y) => isLit(color) !== isLit(left[index].at(95 - x, y)))).toBeLessThan(12);
      if (index) expect(right[index].count(isLit)).toBeLessThan(right[index - 1].count(isLit));
    });
    expect(isLit(overhead.center)).toBe(true);
    expect(flipped.differences(right[2], 128)).toBeLessThan(20);
    const column = (picture, from, to) => Array.from({ length: to - from }, (_, y) => picture.at(56, from + y)[0]);
    expect(column(neck, pixel(1.75), 95)).toEqual(column(plain, pixel(1.75), 95));
    expect(neck.at(56, 48)[0]).toBeLessThan(plain.at(56, 48)[0] - 40);
    const down = column(neck, 48, 95);
    expect(Math.max(...down.slice(1).map((value, y) => Math.abs(value - down[y])))).toBeLessThan(12);
  });

  test("the shadow turns with the head bone, for each character that shares the material", async () => {
    const { byLight, byBone, byCpu, pair, instances } = await run(async (stage) => {
      const { mesh, aim } = window.head(stage, { shadowTexture: window.rampMap(stage) });
      const count = mesh.getTotalVertices();
      mesh.setVerticesData("matricesIndices", new Float32Array(4 * count));
      mesh.setVerticesData(
        "matricesWeights",
        new Float32Array(4 * count).map((_, at) => +(at % 4 === 0)),
      );
      const rig = (target) => {
        target.skeleton = new B.Skeleton("rig", "rig", stage.scene);
        return new B.Bone("Head", target.skeleton, null, B.Matrix.Identity());
      };
      const twin = mesh.clone("twin").makeGeometryUnique();
      const [bone, twinBone] = [rig(mesh), rig(twin)];
      twin.setEnabled(false);
      aim(Math.PI / 3);
      const byLight = await stage.capture();
      aim(0);
      bone.rotation = new B.Vector3(0, Math.PI / 3, 0);
      stage.camera.alpha -= Math.PI / 3;
      const byBone = await stage.capture();
      stage.camera.alpha += Math.PI / 3;

      aim(Math.PI / 2);
      bone.rotation = B.Vector3.Zero();
      twinBone.rotation = new B.Vector3(0, -Math.PI / 4, 0);
      twin.setEnabled(true);
      [mesh.position.y, twin.position.y] = [1, -1];
      const pair = await stage.capture();
      twin.computeBonesUsingShaders = false;
      const byCpu = await stage.capture();
      twin.dispose();
      Object.assign(mesh.createInstance("copy"), { position: new B.Vector3(0, -1, 0) }).rotation.y = -Math.PI / 4;
      return { byLight, byBone, byCpu, pair, instances: await stage.capture() };
    });
    expectNear(edgeOf(byLight), -1 / 3);
    expect(byBone.differences(byLight, 64)).toBeLessThan(8);
    // The twin has turned half-way to the light: its edge is at x = −0.5 on the face, which is 30° round it.
    for (const picture of [pair, byCpu, instances]) {
      expectNear(edgeOf(picture, 1), 0);
      expectNear(edgeOf(picture, -1), Math.sin(Math.PI / 4 - Math.PI / 6));
    }
  });

  test("merged masks give each mask at its angle, and their edges move evenly in between", async () => {
    const pictures = await run(async (stage) => {
      const mask = (edge) => stage.texture(Array(4).fill(Array.from({ length: 64 }, (_, x) => [x < edge ? 0 : 255])));
      const shadowTexture = await CM.MergeFaceShadowMasksAsync("merged", [16, 24, 48].map(mask), [0.5, 1.5, 2]);
      const { aim } = window.head(stage, { shadowTexture });
      const pictures = [];
      for (const azimuth of [0.5, 1, 1.5, 1.75, 2]) pictures.push(await (aim(azimuth), stage.capture()));
      return pictures;
    });
    [16, 20, 24, 36, 48].forEach((edge, index) => expectNear(edgeOf(pictures[index]), edge / 32 - 1));
  });

  test("baked maps, the fringe's shadow and the nose's light need no UVs, and survive saving", async () => {
    const { side, high, low, turned, reloaded } = await run(async (stage) => {
      const { mesh, aim, face } = window.head(stage, { fringeDistance: 0.4, noseLightColor: new B.Color3(1, 0, 0) });
      const place = { forward: face.forward, center: face.center, radius: 1 };
      const hair = B.CreateCylinder("hair", { diameter: 2.2, height: 1 }, stage.scene);
      hair.position.y = 1;
      face.shadowTexture = CM.BakeFaceShadowTexture("shadow", mesh, place);
      face.fringeTexture = await CM.BakeFringeTextureAsync("fringe", mesh, hair, place);
      hair.dispose();
      mesh.removeVerticesData("uv");
      const shoot = (...angles) => (aim(...angles), stage.capture());
      const pictures = { side: await shoot(1), high: await shoot(0, 0.8), low: await shoot(0) };
      stage.camera.alpha += 0.15;
      return { ...pictures, turned: await stage.capture(), reloaded: await stage.captureReloaded() };
    });
    // A ball has no nose, so the map is Lambert's terminator.
    expectNear(edgeOf(side), -Math.cos(1));
    const topOfLight = (picture) =>
      (48 - Array.from({ length: 96 }).findIndex((_, y) => isLit(picture.at(48, y)))) / 24;
    expectNear(topOfLight(low), 0.5 - 0.4 * 0.75);
    expectNear(topOfLight(high), 0.5 - 0.4 * (0.75 + 0.5 * Math.sin(0.8)));
    const isNose = ([red, green]) => red > 200 && green < 200;
    expect(low.count(isNose)).toBe(0);
    expect(turned.count(isNose)).toBeGreaterThan(1);
    expect(reloaded.differences(turned, 2)).toBe(0);
  });

  test("an overhang is shaded in the light, and still shows on the unlit side", async () => {
    const [lit, unlit] = await run(async (stage) => {
      const featureColor = new B.Color3(0.5, 0.5, 0.5);
      const { mesh, toon, aim } = window.head(stage, { roundness: 1, featureShade: 1, featureColor });
      toon.shadeColor.set(0.4, 0.4, 0.4);
      // Left of the midline the surface faces straight down.
      const overhang = (_, at, all) => [0, -(all[at - 1] < 0), -(all[at - 2] >= 0)][at % 3];
      mesh.setVerticesData("normal", mesh.getVerticesData("position").map(overhang));
      const shoot = (azimuth) => (aim(azimuth), stage.captureLinear());
      return [await shoot(0), await shoot(Math.PI)];
    });
    const cheeks = (picture) => [-0.5, 0.5].map((x) => picture.at(pixel(x), 48)[0]);
    expect([...cheeks(lit), ...cheeks(unlit)]).toEqual([0.2, 1, 0.2, 0.4].map((tone) => expect.closeTo(tone)));
  });

  test("bent normals clean a boxy face, near casters are passed and far ones are not", async () => {
    const { near, far, kept, flat, round } = await run(async (stage) => {
      const { mesh, sun, aim, face } = window.head(stage, {});
      aim(0);
      const caster = Object.assign(B.CreateBox("caster", { size: 0.5 }, stage.scene), { layerMask: 0 });
      stage.shadows(sun, { normalBias: 0.05 });
      const shoot = (z) => ((caster.position.z = z), stage.capture());
      const pictures = { near: await shoot(-1.5), far: await shoot(-5) };
      face.shadowClearance = 0;
      pictures.kept = await shoot(-1.5);
      face.shadowClearance = 8;
      const count = mesh.getTotalVertices();
      mesh.setVerticesData(
        "normal",
        new Float32Array(3 * count).map((_, at) => -(at % 3 === 2)),
      );
      aim(1);
      face.roundness = 0;
      pictures.flat = await shoot(0);
      face.roundness = 1;
      return { ...pictures, round: await stage.capture() };
    });
    expect([near, far, kept].map(({ center }) => isLit(center))).toEqual([true, false, false]);
    expectNear(edgeOf(flat), -1);
    expectNear(edgeOf(round), -Math.cos(1));
  });
});
