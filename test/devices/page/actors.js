// Every feature, as a `body` and a function that dresses it and returns what to dispose. The functions run in the page.
//   lightings       those that it is drawn under, if not a sun alone
//   isPlain         has no feature, and so shows what Babylon itself does on a device
//   isLaden         is drawn only where attributes are few
//   isPermanent     cannot be undressed
//   castsOwnShadow  adds geometry with a shadow
import { ball, checkers, clipped, guides, head, instanced, laden, limbs, scalp, sheer } from "./bodies.js";

const lit = ["a sun", "every light"];
const cutOut = sheer("MATERIAL_ALPHATEST");
const blended = sheer("MATERIAL_ALPHABLEND");

const plugin = (name, options) => (mesh) => new CM[name](mesh.material, options);
const hair = (options) => plugin("HairPlugin", { eumelanin: 0.3, ...options });
const fur = (source, { scene }) => CM.CreateFur("coat", { source, length: 0.25, shellCount: 8 }, scene);
const lines = (options) => (mesh, stage) => {
  const renderer = CM.ToonOutlineRenderer.Get(stage.scene);
  renderer.addMesh(mesh, { width: 2, color: B.Color3.Red(), ...options });
  return { dispose: () => renderer.removeMesh(mesh) };
};
const groom = (create, options) => (_, stage) =>
  CM[create]("hair", { strands: guides, count: 60, pointCount: 4, hair: { eumelanin: 0.3 }, ...options }, stage.scene);
const strands = groom("CreateHairStrands", { width: 0.05 });
const cards = groom("CreateHairCards", { cardCount: 12, segmentCount: 3, atlasSize: 64 });

const stylised = ({ material }, stage) => [
  new CM.ToonPlugin(material, { rampTexture: stage.texture([[[40, 0, 90], [160], [255]]]) }),
  new CM.RimPlugin(material, { color: B.Color3.Green() }),
  new CM.MatcapPlugin(material, { texture: stage.texture([[[0], [60, 0, 0]]]) }),
  new CM.FacePlugin(material),
  new CM.EyePlugin(material, { irisCenter: new B.Vector2(0.5, 0.5), irisRadius: 0.3 }),
  new CM.StrokesPlugin(material),
];

function snow({ material }, stage) {
  const SnowPlugin = CM.DefinePlugin({
    name: "SnowPlugin",
    prefix: "snow",
    parameters: { depth: CM.float(0.1, [0, 1]), map: CM.texture() },
    vertex: `out vec2 vUv; void snow_displace() { vUv = cmVertex.uv; cmVertex.worldPosition.y += snowDepth; }`,
    fragment: `in vec2 vUv;
      void snow_surface() { cmSurface.albedo = mix(texture(snowMap, vUv).bgr, vec3(1.0), max(cmSurface.normal.y, 0.0)); }`,
  });
  return new SnowPlugin(material, { map: checkers(stage) });
}

const effects = (values) => (mesh) => Object.assign(CM.CharacterEffects.Get(mesh), values());

async function avatar(stage) {
  CM.RegisterVrmLoader();
  const { meshes } = await B.ImportMeshAsync(Uint8Array.from(stage.files.avatar), stage.scene, {
    pluginExtension: ".glb",
  });
  // The squares of its eyes overlap in one plane, where rounding decides which shows.
  CM.VrmAvatar.Get(meshes[0]).bone("leftEye").scaling.setAll(0);
  meshes[0].scaling.scaleInPlace(8);
  meshes[0].rotate(B.Vector3.Up(), Math.PI).position.y = -11.5;
  return meshes[0];
}

function pose(root) {
  const avatar = Object.assign(CM.VrmAvatar.Get(root), { autoUpdate: false });
  avatar.humanoid.setRotation("spine", B.Quaternion.FromEulerAngles(0, 0, 0.15));
  avatar.expressions.set("happy", 1);
  avatar.update(0.1);
}

function colouredStrands(_, stage) {
  const parsed = CM.ParseHairFile(Uint8Array.from(stage.files.hair).buffer);
  const mesh = CM.CreateHairStrands("hair", { strands: parsed, count: 60, width: 0.05 }, stage.scene);
  mesh.material.albedoTexture = checkers(stage);
  return instanced(mesh);
}

/** A third of a second in a wind. */
function blow(mesh) {
  const motion = Object.assign(new CM.HairMotion(mesh), { autoUpdate: false });
  motion.wind.set(8, 0, 0);
  for (let frame = 0; frame < 20; frame++) motion.update(1 / 60);
  return motion;
}

export const looks = ["anime", "comic", "painterly", "hero", "realistic"];

export const actors = {
  "plain PBR": { body: limbs, dress: () => [], lightings: lit, isPlain: true },
  "toon with five additions": { body: ball, dress: stylised, lightings: lit },
  "cut-out toon": { body: cutOut, dress: plugin("ToonPlugin") },
  "clipped toon in fog": { body: clipped, dress: plugin("ToonPlugin") },
  "a rim of constant width": { body: ball, dress: plugin("RimPlugin", { width: 4 }) },
  "a defined plugin": { body: limbs, dress: snow },
  "Dota 2": { body: limbs, dress: plugin("Dota2Plugin"), lightings: lit },
  MToon: { body: limbs, dress: plugin("MToonPlugin"), lightings: lit },
  skin: { body: limbs, dress: plugin("SkinPlugin", { metersPerUnit: 0.01, poreStrength: 1 }), lightings: lit },
  "a VRM avatar": { body: avatar, dress: pose, isPermanent: true },
  "d'Eon hair": { body: ball, dress: hair(), lightings: lit },
  "double-cylinder hair": { body: limbs, dress: hair({ model: "doubleCylinder" }) },
  "blended hair": { body: blended, dress: hair({ model: "scheuermann" }) },
  "dithered hair": { body: blended, dress: hair({ model: "toon", transparency: "dither" }) },
  strands: { body: scalp, dress: strands, lightings: lit, castsOwnShadow: true },
  cards: { body: scalp, dress: cards, castsOwnShadow: true },
  "moving strands": { body: (stage) => strands(null, stage), dress: blow, castsOwnShadow: true },
  "moving cards": { body: (stage) => cards(null, stage), dress: blow, castsOwnShadow: true },
  fur: { body: limbs, dress: fur, lightings: lit, castsOwnShadow: true },
  "a hull": { body: limbs, dress: lines() },
  "edge lines": { body: limbs, dress: lines({ method: "edges", creaseAngle: 0.7 }) },
  "screen lines": { body: limbs, dress: lines({ method: "screen", creaseAngle: 0.7 }) },
  "facing lines": { body: ball, dress: lines({ method: "facing", width: 4 }) },
  "a flash and a tint": { body: limbs, dress: effects(() => ({ flash: 0.2, tint: B.Color3.Teal() })) },
  "a fade and a dissolve": { body: limbs, dress: effects(() => ({ fade: 0.2, dissolve: 0.3 })), castsOwnShadow: true },
  "a selection": {
    body: limbs,
    dress: effects(() => ({ selectionColor: B.Color3.Yellow(), occludedColor: B.Color3.Blue() })),
  },
  "a line mesh": {
    body: limbs,
    dress: (source, { scene }) => CM.CreateEdgeLines("lines", { source, creaseAngle: 0.2 }, scene),
  },
};

for (const name of looks) {
  // This look would leave the body plain PBR, which by itself has too many varyings under cascades and SSAO.
  const changes = name === "realistic" ? { parts: [{ materials: "material", skin: {} }] } : {};
  const dress = (root) => CM.ApplyLook(root, name, changes);
  actors[`the ${name} look`] = { body: head, dress, lightings: ["cascades and SSAO"] };
}

// As many vertex buffers and attributes as plain PBR can draw, before ours are added.
const loads = [
  ["tangents", "eight weights"],
  ["tangents", "colours", "a second UV set"],
  ["tangents", "colours", "eight weights", "one buffer", "an instance"],
];
const ladenFeatures = { "a hull": lines(), "edge lines": actors["edge lines"].dress, fur, hair: hair() };
for (const load of loads) {
  const add = (name, actor) =>
    (actors[`${name} on a mesh with ${load.join(", ")}`] = { ...actor, body: laden(load), isLaden: true });
  add("plain PBR", { dress: () => [], isPlain: true });
  for (const [name, dress] of Object.entries(ladenFeatures)) add(name, { dress });
}
actors["strands with colours, a texture and an instance"] = { body: scalp, dress: colouredStrands, isLaden: true };
