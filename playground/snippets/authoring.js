// A plugin of your own: snow that lies on upward faces and swells them. Edit the GLSL and run it again.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const { DefinePlugin, color, float } = CharacterMaterials;

  const SnowPlugin = DefinePlugin({
    name: "SnowPlugin",
    prefix: "snow",
    parameters: { coverage: float(0.3, [0, 1]), depth: float(0.05, [0, 0.2]), color: color(0.9, 0.93, 1) },
    vertex: `
      out float vAboveEdge;

      void snow_displace() {
        vec3 place = cmVertex.worldPosition;
        float drifts = sin(9.0 * place.x + 2.0 * sin(7.0 * place.z)) * sin(8.0 * place.z + 5.0 * place.y);
        vAboveEdge = cmWorldNormal(cmVertex.normal).y - (1.0 - 2.0 * snowCoverage) + 0.15 * drifts;
        cmVertex.worldPosition.y += snowDepth * smoothstep(0.0, 0.3, vAboveEdge);
      }`,
    fragment: `
      in float vAboveEdge;

      void snow_surface() {
        cmSurface.albedo = mix(cmSurface.albedo, snowColor, cmEdge(vAboveEdge, max(0.1, fwidth(vAboveEdge))));
      }`,
  });

  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.2, 4.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 0.8, tube: 0.28, radialSegments: 256 });
  knot.material = new BABYLON.PBRMaterial("knot", scene);
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.45, 0.06, 0.04), metallic: 0, roughness: 0.7 });

  new SnowPlugin(knot.material, { coverage: 0.35 });
  return scene;
};
