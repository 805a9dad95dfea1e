// Runs in the test page: a chart of 8 × 8 flat cells, each with its own normal and masks, seen orthographically.

function toValue(stage, name, value) {
  if (!Array.isArray(value)) return value;
  if (name === "cubeMapTexture") {
    const faces = value.map((color) => Uint8Array.from({ length: 64 * 64 * 4 }, (_, at) => color[at % 4] ?? 255));
    return new B.RawCubeTexture(stage.scene, faces, 64);
  }
  if (name === "colorWarpTexture") {
    const bytes = Uint8Array.from(value.flat(2).flatMap((texel) => [...texel, 255]));
    return new B.RawTexture3D(bytes, 2, 2, 2, 5, stage.scene, false, false, 2);
  }
  // Every texture claims to be sRGB, as Babylon's do by default.
  if (name.endsWith("Texture")) return stage.texture(value, { gammaSpace: true });
  return (name.endsWith("Direction") ? B.Vector3 : B.Color3).FromArray(value);
}

/** @returns the plugin, whose mesh fills the stage */
export function dota2Chart(stage, { cells, options, lights, shadow }) {
  const { scene } = stage;
  const z = scene.useRightHandedSystem ? -1 : 1;
  const mirror = ([x, y, depth]) => [x, y, z * depth];
  const corners = [[0, 0], [1, 0], [1, 1], [0, 1]]; // prettier-ignore
  const each = (read) => cells.flatMap((cell, at) => corners.flatMap(([x, y]) => read(cell, at % 8, at >> 3, x, y)));
  const mesh = new B.Mesh("chart", scene);
  Object.assign(new B.VertexData(), {
    positions: each((_, column, row, x, y) => [(column + x) / 4 - 1, 1 - (row + y) / 4, 0]),
    normals: each(({ N }) => mirror(N)),
    uvs: each((_, column, row) => [(column + 0.5) / 8, (row + 0.5) / 8]),
    indices: cells.flatMap((_, at) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * at + corner)),
  }).applyToMesh(mesh);
  mesh.material = stage.material(cells[0].b, { backFaceCulling: false });
  stage.orthographic(1);

  const suns = lights.map(({ L, C }) => Object.assign(stage.sun(mirror(L)), { diffuse: B.Color3.FromArray(C) }));
  if (shadow !== undefined) {
    // Behind the camera, and between the chart and the light.
    B.CreateBox("roof", { width: 30, height: 30, depth: 0.1 }, scene).position.z = -4.5 * z;
    suns[0].position.scaleInPlace(4);
    stage.shadows(suns[0], { darkness: shadow });
  }
  const masks = (name) => {
    const rows = Array.from({ length: 8 }, (_, row) => cells.slice(row * 8, row * 8 + 8).map((cell) => cell[name]));
    return stage.texture(rows, { nearest: true, gammaSpace: true });
  };
  const values = Object.entries(options).map(([name, value]) => [name, toValue(stage, name, value)]);
  return new CM.Dota2Plugin(mesh.material, {
    masks1Texture: masks("masks1"),
    masks2Texture: masks("masks2"),
    ...Object.fromEntries(values),
  });
}
