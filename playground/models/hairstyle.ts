import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Bump, Ease, Mix, Tau } from "./modelling/curves.js";
import { Loft, type Ring } from "./modelling/shapes.js";
import { Surface } from "./modelling/surface.js";

/** A mannequin's bust in metres, facing −z, and the curves of a long, wavy hairstyle with a side parting. */
export interface DemoHairstyle {
  root: Mesh;
  /** Options for CreateHairStrands or CreateHairCards. */
  groom: { strands: Vector3[][]; skin: Mesh };
}

const SkullCentre = new Vector3(0, 0.02, 0.005);
const SkullRadii = new Vector3(0.076, 0.092, 0.094);

const HeadRings: readonly Ring[] = [
  [-0.116, 0.014, -0.08, -0.05],
  [-0.105, 0.034, -0.088, -0.005],
  [-0.07, 0.058, -0.09, 0.05],
  [-0.03, 0.07, -0.089, 0.085],
  [0.02, 0.077, -0.09, 0.1],
  [0.065, 0.069, -0.081, 0.091],
  [0.1, 0.044, -0.049, 0.059],
  [0.112, 0.012, -0.01, 0.02],
];

const BustRings: readonly Ring[] = [
  [-0.37, 0.15, -0.085, 0.095],
  [-0.365, 0.17, -0.1, 0.108],
  [-0.29, 0.19, -0.085, 0.108],
  [-0.21, 0.19, -0.04, 0.095],
  [-0.175, 0.075, -0.03, 0.075],
  [-0.15, 0.042, -0.03, 0.06],
  [-0.1, 0.04, -0.036, 0.053],
  [-0.03, 0.045, -0.04, 0.055],
];

/** What the hair falls over: the skull, the jaw and the shoulders. */
const Obstacles = [
  [SkullCentre, SkullRadii],
  [new Vector3(0, -0.04, -0.01), new Vector3(0.066, 0.085, 0.085)],
  [new Vector3(0, -0.33, 0.008), new Vector3(0.26, 0.165, 0.108)],
];

/** A brow, closed eyes, a nose and lips, as faint as a shop mannequin's. */
function SculptFace(point: Vector3): void {
  const { x, y, z } = point;
  if (z > 0) return;
  const nose = Bump(0, Mix(0.022, 0.012, Ease(-0.04, 0, y)), x) * Ease(0.022, -0.04, y) * Ease(-0.052, -0.036, y);
  const sockets = Bump(0.03, 0.03, Math.abs(x)) * Bump(0.002, 0.024, y);
  const lids = Bump(0.031, 0.02, Math.abs(x)) * Bump(0, 0.011, y);
  const lips = Bump(0, 0.032, x) * (Bump(-0.065, 0.008, y) + Bump(-0.076, 0.009, y));
  point.z += 0.009 * sockets - 0.005 * lids - 0.019 * nose - 0.005 * lips;
}

function AboveHairline({ y, z }: Vector3): number {
  return y - Mix(0.5, -0.05, Ease(-0.8, -0.3, z)) + 0.55 * Ease(0, 0.7, z);
}

/** Roots spread evenly over the skull, as directions from its centre, down to the hairline. */
function PlantRoots(count: number): Vector3[] {
  const goldenAngle = Tau * 0.381966;
  return Array.from({ length: count }, (_, index) => {
    const y = 1 - (2 * index + 1) / count;
    const radius = Math.sqrt(1 - y * y);
    return new Vector3(radius * Math.cos(index * goldenAngle), y, radius * Math.sin(index * goldenAngle));
  }).filter((root) => AboveHairline(root) > 0);
}

/** Combs one curve away from the parting, and lets it fall. Higher roots lie in outer layers. */
function Drape(root: Vector3): Vector3[] {
  const steps = 81;
  const parting = 0.26;
  const side = Math.sign(root.x - parting * Ease(0.7, 0, root.z));
  const front = Ease(0.2, -0.8, root.z);
  const layer = Ease(-0.7, 1, root.y);
  const lock = Math.sin(11 * Math.atan2(root.x, root.z) + 2 * root.y);
  const length = 0.32 + 0.105 * root.y + 0.012 * lock;
  const point = root.multiply(SkullRadii).addInPlace(SkullCentre);
  const back = Ease(0.1, 0.8, root.z);
  const heading = new Vector3(
    Mix(side, root.x, back),
    0.15 * front - 0.2,
    Mix(0.1 + 0.15 * front, 1, back),
  ).normalize();
  const curve: Vector3[] = [];
  for (let step = 0; step <= steps; step++) {
    // Soft waves from the cheeks down, which neighbouring locks share.
    const phase = point.y * 58 + 0.7 * lock + 1.5 * root.z;
    const outward = new Vector3(point.x, 0, point.z).normalize();
    const wave = outward
      .scale(0.6 + 0.6 * Math.cos(phase))
      .addInPlace(outward.cross(Vector3.Up()).scale(side * Math.sin(phase)));
    if (step % 3 === 0) curve.push(point.add(wave.scale(0.0095 * Ease(0.03, -0.14, point.y) * Ease(0, 20, step))));

    heading.y -= 0.1 + 0.15 * Ease(0.08, 0, point.y);
    // Clear of the face, and then either before or behind the shoulders.
    heading.x +=
      0.12 * side * Ease(-0.03, -0.07, point.z) * Ease(0.085, 0.06, side * point.x) * Ease(-0.06, 0, point.y);
    heading.z += 0.2 * Math.sign(root.z + 0.3) * Bump(-0.13, 0.12, point.y) * Bump(0.01, 0.11, point.z);
    heading.x *= 1 - 0.35 * Ease(-0.08, -0.14, point.y);
    const next = point.add(heading.normalize().scale(length / steps));
    const lift = (0.005 + 0.014 * layer + 0.002 * lock) * Math.sqrt(Math.min(step / 12, 1));
    for (const [centre, radii] of Obstacles) {
      const inflated = radii.add(new Vector3(lift, lift, lift));
      const local = next.subtract(centre).divideInPlace(inflated);
      // Above the temples, combed hair lies on the skull.
      const clings = centre === SkullCentre && next.y > 0.045;
      if (clings || local.length() < 1) next.copyFrom(local.normalize().multiplyInPlace(inflated).addInPlace(centre));
    }
    heading.copyFrom(next).subtractInPlace(point).normalize();
    point.copyFrom(next);
  }
  return curve;
}

export function CreateDemoHairstyle(scene: Scene): DemoHairstyle {
  const { vertices, indices } = Surface.Join([
    Loft([112, 96], HeadRings, { squareness: 2.1, sculpt: SculptFace }),
    Loft([48, 48], BustRings),
  ]);
  const data = new VertexData();
  data.indices = [...indices];
  data.positions = vertices.flatMap(({ position }) => position.asArray());
  data.normals = vertices.flatMap(({ normal }) => normal.asArray());
  // A scalp lies in the shade of its hair.
  data.colors = vertices.flatMap(({ position }) => {
    const cover = Ease(0, 0.15, AboveHairline(position.subtract(SkullCentre).divideInPlace(SkullRadii)));
    return [1 - 0.8 * cover, 1 - 0.87 * cover, 1 - 0.92 * cover, 1];
  });
  const root = new Mesh("mannequin", scene);
  data.applyToMesh(root);
  const material = (root.material = new PBRMaterial("mannequin", scene));
  Object.assign(material, { albedoColor: new Color3(0.62, 0.44, 0.34), metallic: 0, roughness: 0.55 });
  return { root, groom: { strands: PlantRoots(2400).map(Drape), skin: root } };
}
