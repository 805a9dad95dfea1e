// Runs in the test page: real heads of hair, and film strips of their motion.
import { hairBust } from "./hairBust.js";
import { lightPortrait, loadGroom, standInHead } from "./groomAssets.js";

async function sintel(stage, form) {
  const { scene } = stage;
  const numbers = (await (await fetch("/assets/portrait/sintel.obj")).text())
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const rows = (kind) => numbers.filter(([first]) => first === kind).map((row) => row.slice(1));
  const data = new B.VertexData();
  data.positions = rows("v").flatMap((row) => row.slice(0, 3).map(Number));
  data.indices = rows("f").flatMap((row) =>
    row.slice(2).flatMap((_, at) => [row[0], row[at + 2], row[at + 1]].map((corner) => parseInt(corner) - 1)),
  );
  B.VertexData.ComputeNormals(data.positions, data.indices, (data.normals = []));
  const root = new B.Mesh("bust", scene);
  data.applyToMesh(root);
  root.material = stage.material([0.62, 0.44, 0.34], { roughness: 0.6, backFaceCulling: false });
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
