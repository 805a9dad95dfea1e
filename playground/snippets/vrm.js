// Drop a .vrm file on the canvas, and then a .vrma. The avatar blinks, watches the camera and plays the clip.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const { LoadVrmAnimationAsync, MToonPlugin, RegisterVrmLoader, VrmAvatar } = CharacterMaterials;
  const scene = new BABYLON.Scene(engine);
  const camera = new BABYLON.ArcRotateCamera("camera", -1.57, 1.4, 2.5, new BABYLON.Vector3(0, 0.9, 0), scene);
  Object.assign(camera, { minZ: 0.1, wheelPrecision: 100 }).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.6, -0.5, 0.8), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.3;

  // A ball stands in until an avatar comes.
  let root = BABYLON.MeshBuilder.CreateSphere("ball", { diameter: 1.2 });
  root.position.y = 0.9;
  root.material = new BABYLON.PBRMaterial("ball", scene);
  new MToonPlugin(root.material, { shadeColorFactor: new BABYLON.Color3(0.5, 0.3, 0.5) });

  let clip;
  async function open(file) {
    RegisterVrmLoader();
    if (/\.vrma$/i.test(file.name)) {
      const animation = await LoadVrmAnimationAsync(file, scene);
      clip?.dispose();
      clip = VrmAvatar.Get(root)?.retarget(animation).start(true);
      return;
    }
    const { meshes } = await BABYLON.ImportMeshAsync(file, scene);
    root.dispose(false, true);
    root = meshes[0];
    const avatar = VrmAvatar.Get(root);
    if (!avatar) return;
    if (avatar.forward.z > 0) root.rotate(BABYLON.Axis.Y, Math.PI);
    avatar.expressions.autoBlink = true;
    avatar.lookAt.target = camera;
  }
  const canvas = engine.getRenderingCanvas();
  canvas.ondragover = (event) => event.preventDefault();
  canvas.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  return scene;
};
