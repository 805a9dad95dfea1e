import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Radians } from "./curves.js";
import { MirrorName } from "./skinWeights.js";

/** Three coordinates, or angles in degrees about x, y and z. */
export type Triple = readonly [x: number, y: number, z: number];

/** A bone in the bind pose. One whose name ends in ".L" gets a mirrored ".R" twin. */
export interface Joint {
  name: string;
  /** Must be listed earlier. */
  parent?: string;
  /** In the parent's frame. */
  offset: Triple;
  angles?: Triple;
}

/** A rotation that twists about y first, then swings about x, then about z: the natural order for a hanging limb. */
export function Rotation([x, y, z]: Triple): Quaternion {
  return Quaternion.RotationAxis(Vector3.Forward(), Radians(z))
    .multiplyInPlace(Quaternion.RotationAxis(Vector3.Right(), Radians(x)))
    .multiplyInPlace(Quaternion.RotationAxis(Vector3.Up(), Radians(y)));
}

/** The rigid transform that turns by `angles`, then moves by `offset`. */
export function Placement(offset: Triple, angles: Triple = [0, 0, 0]): Matrix {
  return Matrix.Compose(Vector3.One(), Rotation(angles), new Vector3(...offset));
}

/** The angles that turn a bone's twin into its mirror image. */
export function MirrorAngles([x, y, z]: Triple): Triple {
  return [x, -y, -z];
}

/** A skeleton whose bones are looked up by name. */
export class Rig {
  readonly skeleton: Skeleton;

  constructor(name: string, joints: readonly Joint[], scene: Scene) {
    this.skeleton = new Skeleton(name, name, scene);
    for (const { name, parent, offset, angles = [0, 0, 0] as const } of joints) {
      this.addBone(name, parent, Placement(offset, angles));
      if (MirrorName(name) === name) continue;
      const mirrored = Placement([-offset[0], offset[1], offset[2]], MirrorAngles(angles));
      this.addBone(MirrorName(name), parent && MirrorName(parent), mirrored);
    }
  }

  /** The index of a bone in the skeleton. */
  indexOf(name: string): number {
    const index = this.skeleton.getBoneIndexByName(name);
    if (index < 0) throw new Error(`The rig "${this.skeleton.name}" has no bone "${name}".`);
    return index;
  }

  /** A bone by name. */
  bone(name: string): Bone {
    return this.skeleton.bones[this.indexOf(name)];
  }

  /** Takes a part modelled in a bone's frame into the model's. */
  frameOf(name: string): Matrix {
    return Matrix.Invert(this.bone(name).getAbsoluteInverseBindMatrix());
  }

  private addBone(name: string, parent: string | undefined, placement: Matrix): void {
    new Bone(name, this.skeleton, parent ? this.bone(parent) : null, placement);
  }
}
