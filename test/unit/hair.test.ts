import { describe, expect, test } from "@jest/globals";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { downOf } from "../../plugins/hair/cards/head.js";
import { sheetSize } from "../../plugins/hair/fibres/dEonTable.js";
import { HairPlugin, HairSpecies, SortHairCards } from "../../plugins/hair/index.js";
import { writeStrandData } from "../../plugins/hair/direction/strandData.js";
import { OnCharacterMaterialErrorObservable } from "../../src/errors.js";
import { closeTo, dot, normalize } from "../support/formulas.js";
import { nullScene } from "../support/nullScene.js";

/** For each vertex: its strand's direction in the mesh, root to tip, and the head's radius. */
function strandsOf(mesh, picture?) {
  const data = new Float32Array(16 * mesh.getTotalVertices());
  const [positions, uvs] = ["position", "uv"].map((kind) => mesh.getVerticesData(kind));
  writeStrandData(data, { positions, uvs, indices: mesh.getIndices(), down: downOf(mesh) }, picture);
  return Array.from({ length: data.length / 16 }, (_, vertex) => {
    const at = data.subarray(16 * vertex);
    const direction = normalize([0, 1, 2].map((axis) => at[axis] * at[8] + at[4 + axis] * at[9]));
    return { position: [...positions.slice(3 * vertex, 3 * vertex + 3)], direction, along: at[10], radius: at[15] };
  });
}

describe("strands found from the mesh", () => {
  const { scene } = nullScene();

  test.each([
    ["upright", [0, 0, 1, 0, 1, 1, 0, 1]],
    ["upside down", [1, 1, 0, 1, 0, 0, 1, 0]],
    ["sideways", [0, 1, 0, 0, 1, 0, 1, 1]],
    ["diagonal", [0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5]],
    ["missing", null],
  ])("hang down a card whose UVs are %s", (_, uvs) => {
    const card = CreatePlane("card", { width: 1, height: 4 }, scene);
    if (uvs) card.setVerticesData("uv", uvs);
    else card.removeVerticesData("uv");
    for (const { position, direction, along, radius } of strandsOf(card)) {
      expect([...direction, along, radius]).toEqual(closeTo([0, -1, 0, position[1] < 0 ? 1 : 0, 0]));
    }
  });

  test("run along a long card that lies level, but not around a cap", () => {
    expect(Math.abs(strandsOf(CreatePlane("card", { width: 4, height: 1 }, scene))[0].direction[0])).toBeCloseTo(1);
    const cap = strandsOf(CreateSphere("cap", { diameter: 0.2, slice: 0.5, segments: 16 }, scene));
    for (const { position, direction, radius } of cap.filter(({ position }) => position[1] < 0.09)) {
      expect(radius).toBeCloseTo(0.1, 3);
      expect(direction[1]).toBeLessThan(0);
      expect(dot(direction, normalize([position[2], 0, -position[0]]))).toBeCloseTo(0, 1);
    }
  });

  test("lead toward the side where the hair hangs, on a card that lies level", () => {
    const cap = CreateSphere("cap", { diameter: 2, slice: 0.5, segments: 8 }, scene);
    for (const side of [-1, 1]) {
      const band = CreatePlane("band", { width: 1, height: 0.2 }, scene);
      band.position.set(0, 0.3, 0.95);
      const tail = CreateSphere("tail", { diameter: 0.4, segments: 4 }, scene);
      tail.position.set(1.2 * side, -1, 0);
      const [{ direction }] = strandsOf(Mesh.MergeMeshes([band, cap.clone(), tail]));
      expect(direction).toEqual(closeTo([side, 0, 0]));
    }
  });

  test("follow painted strands, past a painted highlight", () => {
    const shade = (x, y) => (y > 40 && y < 44 ? 255 : 128 + 60 * Math.sin(x + 0.5 * y));
    const data = new Uint8Array(4 * 64 * 64).map((_, at) => (at % 4 < 3 ? shade((at >> 2) % 64, at >> 8) : 255));
    const picture = { data, width: 64, height: 64, transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0] };
    for (const { direction } of strandsOf(CreatePlane("card", {}, scene), picture)) {
      expect(dot(direction, normalize([0.5, -1, 0]))).toBeGreaterThan(0.99);
    }
  });
});

test("materials share one table, which colour and roughness never replace", () => {
  const { scene, material, mesh, defines } = nullScene();
  let built = 0;
  const engine = scene.getEngine();
  const create = engine.createRawTexture.bind(engine);
  engine.createRawTexture = (...rest) => ((built += +(rest[1] === sheetSize[0])), create(...rest));
  engine.createRawTexture3D = () => (built++, Object.assign(create(null, 1, 1, 5, false, false, 2), { is3D: true }));
  const [first, second] = [material, material.clone("other")].map((each) => new HairPlugin(each));
  defines();
  Object.assign(second, { eumelanin: 2, longitudinalRoughness: 0.5, azimuthalRoughness: 0.8, cuticleTilt: 0 });
  second.beforeBind(mesh.subMeshes[0]);
  expect(built).toBe(1);
  second.indexOfRefraction = 1.4;
  second.beforeBind(mesh.subMeshes[0]);
  expect(built).toBe(2);
  for (const each of [first, second]) Object.assign(each, HairSpecies.cat).beforeBind(mesh.subMeshes[0]);
  Object.assign(second, { eumelanin: 1, longitudinalRoughness: 0.2, azimuthalRoughness: 0.2 }).beforeBind(
    mesh.subMeshes[0],
  );
  expect(built).toBe(3);
  Object.assign(second, { medullaRadius: 0.5 }).beforeBind(mesh.subMeshes[0]);
  expect(built).toBe(4);
  first.dispose();
  second.dispose();
  expect(scene.textures.filter(({ name }) => name === "hair table")).toEqual([]);
});

test("a vertex that is not finite is named, and spoils only its own triangles", () => {
  const { scene, material, mesh, defines } = nullScene();
  const positions = mesh.getVerticesData("position");
  positions[positions.length - 1] = NaN;
  mesh.setVerticesData("position", positions);
  const errors = [];
  const observer = OnCharacterMaterialErrorObservable.add(({ message }) => errors.push(message));
  const hair = new HairPlugin(material);
  const kinds = mesh.getVerticesDataKinds();
  defines();
  observer.remove();
  expect(errors).toEqual([expect.stringContaining(`vertex ${positions.length / 3 - 1} of mesh "ball" is not finite`)]);
  expect(hair.internals.values.head.asArray()).toEqual(closeTo([0, 0, 0, 0.5], 2));
  expect(mesh.getVerticesDataKinds()).toEqual(kinds);
  scene.dispose();
});

test("the head follows vertices that are rewritten on every frame", () => {
  const { scene, material, mesh, defines } = nullScene();
  const rest = mesh.getVerticesData("position").slice();
  const hair = new HairPlugin(material);
  for (const shift of [0, 1, 2, 3]) {
    mesh.setVerticesData(
      "position",
      rest.map((value, at) => value + (at % 3 ? 0 : shift)),
    );
    defines();
    hair.beforeBind(mesh.subMeshes[0]);
    expect(hair.internals.values.head.asArray()).toEqual(closeTo([shift, 0, 0, 0.5], 2));
    scene["_frameId"]++;
  }
  expect(hair.internals.values.isDeformed).toBe(true);
});

test("a direction of zero is refused, and the material is left alone", () => {
  const { material } = nullScene();
  expect(() => new HairPlugin(material, { strandDirection: Vector2.Zero() })).toThrow(
    /strandDirection must be a non-zero/,
  );
  expect(Object.hasOwn(material, "needAlphaBlendingForMesh")).toBe(false);
});

test("SortHairCards orders each submesh's cards from the scalp outward", () => {
  const { scene } = nullScene();
  const diameters = [1.1, 1, 1.2, 1.05, 1.02];
  const mesh = Mesh.MergeMeshes(
    diameters.map((diameter) => CreateSphere("layer", { diameter, slice: 0.5, segments: 4 }, scene)),
  );
  const count = mesh.getTotalIndices() / 5;
  mesh.releaseSubMeshes();
  SubMesh.CreateFromIndices(0, 0, 3 * count, mesh);
  SubMesh.CreateFromIndices(0, 3 * count, 2 * count, mesh);
  SortHairCards(mesh);
  const positions = mesh.getVerticesData("position");
  const firsts = diameters.map((_, layer) => 3 * mesh.getIndices()[layer * count]);
  expect(firsts.map((at) => 2 * Math.hypot(...positions.slice(at, at + 3)))).toEqual(
    closeTo([1, 1.1, 1.2, 1.02, 1.05], 4),
  );
  expect(mesh.subMeshes).toHaveLength(2);
  expect(() => SortHairCards(null)).toThrow(/SortHairCards: needs a mesh/);
});
