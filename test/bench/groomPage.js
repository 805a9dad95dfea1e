// Runs in the test page.

/** A bob of hair on a sphere of radius 1: `count` curves of 16 points as flat numbers. */
export function bobCurves(count) {
  return Array.from({ length: count }, (_, index) => {
    const azimuth = index * 2.399963;
    const start = Math.acos(1 - (0.9 * (index + 0.5)) / count);
    return Float32Array.from({ length: 48 }, (_, at) => {
      const along = Math.floor(at / 3) / 15;
      const angle = start + 1.4 * along;
      const radius = 1 + (0.25 - 0.13 * start) * Math.sqrt(along);
      const out = radius * Math.sin(Math.min(angle, Math.PI / 2));
      const y = radius * (angle < Math.PI / 2 ? Math.cos(angle) : Math.PI / 2 - angle);
      return [out * Math.cos(azimuth), y, out * Math.sin(azimuth)][at % 3];
    });
  });
}

export function bobScene(stage, count) {
  stage.scene.clearColor = new B.Color4(0.7, 0.75, 0.8, 1);
  stage.sun([1, 1, -1]);
  return bobCurves(count);
}

/** The bytes that a mesh's buffers and the scene's 3D textures take on the GPU. */
export function gpuBytes(mesh) {
  const buffers = new Set(Object.values(mesh.geometry.getVertexBuffers()).map((buffer) => buffer.getData()));
  const volumes = mesh.getScene().textures.filter((texture) => texture.is3D);
  return [...buffers, ...volumes.map((texture) => texture.getInternalTexture()._bufferView)].reduce(
    (sum, data) => sum + data.byteLength,
    mesh.getIndices()?.byteLength ?? 0,
  );
}
