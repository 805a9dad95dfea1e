import { LoadVrmAnimationAsync, VrmAvatar } from "../../plugins/vrm/index.js";
import { quote } from "../code/literals.js";
import { createIdle } from "../idle.js";
import idleText from "../idle.ts?text";
import { naming, problemOf } from "../messages.js";
import type { Loaded } from "../model.js";
import { checkHeader, damaged } from "./checkGltf.js";
import { urlOf, type Dropped } from "./dropped.js";

const readClip = ({ file }: Dropped, avatar: VrmAvatar) =>
  naming(file.name, async () => {
    await checkHeader(file);
    const clip = await LoadVrmAnimationAsync(file, avatar.root.getScene()).catch((error: unknown) => {
      throw problemOf(error).startsWith("cannot read") ? new Error(damaged, { cause: error }) : error;
    });
    return avatar.retarget(clip);
  });

/** If the model is an avatar, gives it an idle loop and the dropped clips. The last of those plays. */
export async function addAvatar(loaded: Loaded, files: readonly Dropped[]): Promise<Loaded> {
  const avatar = VrmAvatar.Get(loaded.root);
  if (!avatar && files.length)
    throw new Error(`"${files[0].path}" needs an avatar. Drop it together with a .vrm file.`);
  if (!avatar) return loaded;
  const clips = [createIdle(avatar)];
  for (const file of files) clips.push(await readClip(file, avatar));
  const { animationGroups } = avatar.root.getScene();
  // A clip leaves the bones that it lacks where the last one put them.
  for (const group of animationGroups) group.onAnimationGroupEndObservable.add(() => avatar.humanoid.resetPose());
  const names = files.length ? "LoadVrmAnimationAsync, VrmAvatar" : "VrmAvatar";
  return {
    ...loaded,
    avatar,
    clips,
    setup: { ...loaded.setup, animation: animationGroups.length - 1 },
    helperCode: [...(loaded.helperCode ?? []), idleText],
    dressCode: [
      ...(loaded.dressCode ?? []),
      `import { ${names} } from "babylon-character-materials/vrm";`,
      "// Call RegisterVrmLoader() before loading the avatar.",
      "const avatar = VrmAvatar.Get(root)!;",
      "const clips = [createIdle(avatar)];",
      ...files.map((file) => `clips.push(avatar.retarget(await LoadVrmAnimationAsync(${quote(urlOf(file))}, scene)));`),
    ],
  };
}
