// Runs in the test page: real heads of hair, and film strips of their motion.
import { hairBust } from "./hairBust.js";
import { lightPortrait, loadGroom, standInHead } from "./groomAssets.js";

/** A textured part of the portrait, from an .obj file of triangles. */
async function portraitPart(stage, name, image) {
  const text = await (await fetch(`/assets/portrait/${name}.obj`)).text();
  const lines = text.split("\n").map((line) => line.trim().split(/\s+/));
  const [points, uvs, normals, faces] = ["v", "vt", "vn", "f"].map((kind) =>
    lines.filter(([first]) => first === kind).map((words) => words.slice(1)),
  );
  const corners = faces.flatMap((face) => face.toReversed().map((corner) => corner.split("/")));
  const gather = (rows, part, size) => corners.flatMap((corner) => rows[corner[part] - 1].slice(0, size).map(Number));
  const data = { positions: gather(points, 0, 3), uvs: gather(uvs, 1, 2), normals: gather(normals, 2, 3) };
  const mesh = new B.Mesh(name, stage.scene);
  Object.assign(new B.VertexData(), data, { indices: corners.map((_, at) => at) }).applyToMesh(mesh);
  const albedoTexture = new B.Texture(`/assets/portrait/${image}.jpg`, stage.scene);
  return Object.assign(mesh, {
    material: stage.material([1, 1, 1], { albedoTexture, roughness: 0.6, backFaceCulling: false }),
  });
}

async function sintel(stage, form) {
  const { scene } = stage;
  const root = await portraitPart(stage, "sintel", "sintel_skin_diff");
  (await portraitPart(stage, "sintel_eyeballs", "sintel_eyeball_diff")).parent = root;
  const strands = CM.ParseHairFile(await (await fetch("/assets/portrait/sintel_hair.tfx")).arrayBuffer());
  const hair = CM[`CreateHair${form}`](
    "hair",
    { strands, skin: root, count: 8000, hair: { eumelanin: 0.8, pheomelanin: 1 } },
    scene,
  );
  return { root, hair };
}

async function ponytail(stage, form) {
  const strands = await loadGroom("ponytail");
  const root = new B.TransformNode("root", stage.scene);
  standInHead(stage, strands.slice(0, 3)).parent = root;
  const hair = CM[`CreateHair${form}`]("hair", { strands, count: 8000, hair: { eumelanin: 0.4 } }, stage.scene);
  hair.parent = root;
  return { root, hair };
}

async function cards(stage, style) {
  const material = await hairBust(stage, { style });
  new CM.HairPlugin(material, { eumelanin: 0.6 });
  const hair = stage.scene.getMeshByName("hair");
  return { root: hair.parent, hair };
}

/** "ponytail" or "sintel" as "Strands" or "Cards", or a model of hair-cards. `neck` turns it all. */
export async function realHair(stage, { model, form = "Strands", ...view }) {
  const grow = { ponytail, sintel }[model];
  const { root, hair } = await (grow ? grow(stage, form) : cards(stage, model));
  if (grow) lightPortrait(stage, hair, view);
  else stage.frame(hair, { ...view, turn: Math.PI + (view.turn ?? 0) });
  const { minimumWorld: min, maximumWorld: max } = (hair.computeWorldMatrix(true), hair.getBoundingInfo().boundingBox);
  const neck = new B.TransformNode("neck", stage.scene);
  neck.position.set((min.x + max.x) / 2, max.y - Math.min(max.x - min.x, max.z - min.z), (min.z + max.z) / 2);
  root.setParent(neck);
  return { neck, hair };
}

const ease = (t) => B.Scalar.SmoothStep(0, 1, Math.min(Math.max(t, 0), 1));

/** At rest, a quick turn and back, a tilt of 50° to the side, and a nod, with the times of a film's frames. */
export const poseAt = (t) => [
  0.9 * ease((t - 5) / 0.5),
  1.2 * (ease(t / 0.35) - ease((t - 1.5) / 0.35)),
  0.87 * (ease((t - 3) / 0.5) - ease((t - 5) / 0.5)),
];

export async function film(stage, neck, motion, times) {
  motion.autoUpdate = false;
  await stage.scene.whenReadyAsync();
  let frame = 0;
  return times.map((time) => {
    for (; frame < Math.round(60 * time); frame++) {
      neck.rotation.fromArray(poseAt((frame + 1) / 60));
      motion.update(1 / 60);
    }
    stage.render();
    return stage.readCanvas();
  });
}
