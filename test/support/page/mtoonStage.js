// Runs in the test page.

/**
 * Loads a glTF, given as JSON, and shows x and y from −1 to 1 from its front, under a white light from `toLight`.
 * @returns the MToon plugins and the meshes, in the file's order
 */
export async function showMToon(stage, file, toLight = [0, 0, 1]) {
  const { scene, camera } = stage;
  CM.RegisterMToonLoader();
  const meshes = (await B.ImportMeshAsync(`data:${JSON.stringify(file)}`, scene)).meshes.slice(1);
  camera.alpha = Math.PI / 2;
  stage.orthographic(1);
  const sun = scene.lights[0] ?? stage.sun(toLight);
  return { meshes, sun, plugins: meshes.map((mesh) => mesh.material.pluginManager.getPlugin("MToonPlugin")) };
}
