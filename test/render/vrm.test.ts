import { expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";
import { avatarFile } from "../support/vrmFiles.js";

const renderer = useRenderer();

/** A face with 120 morph targets. `wide` moves the head's square by 101 + … + 120 mm, 2.21 m in all. */
const file = avatarFile(
  ({ materials }, vrm, index) => {
    for (const material of materials) material.extensions.VRMC_materials_mtoon = { specVersion: "1.0" };
    const moves = (from) =>
      [...Array(120).keys()].slice(from).map((target) => ({ node: index.body, index: target, weight: 1 }));
    const materialColorBinds = [{ material: 0, type: "color", targetValue: [0, 1, 0, 1] }];
    vrm.expressions = {
      preset: { happy: { morphTargetBinds: moves(118), materialColorBinds } },
      custom: { wide: { morphTargetBinds: moves(100) } },
    };
  },
  { morphs: 120, hairs: 0 },
);

test.each(backends)(
  "a posed avatar shows its expressions, and hides its head from its wearer, on %s",
  async (backend) => {
    const pictures = await renderer.run(
      backend,
      async (stage, url) => {
        CM.RegisterVrmLoader();
        const container = await B.LoadAssetContainerAsync(url, stage.scene, { pluginExtension: ".vrm" });
        const avatar = CM.VrmAvatar.Get(container.instantiateModelsToScene().rootNodes[0]);
        // The head comes to the middle of the view, which the bounds of the T-pose are far from.
        avatar.root.position.set(-20, -1.6, 0);
        avatar.humanoid.setPose({ hipsPosition: new B.Vector3(20, 1, 0) });
        stage.orthographic(0.32);
        stage.sun([0, 0, 1]);
        const pictures = { still: await stage.capture() };
        avatar.expressions.set("happy", 1);
        pictures.happy = await stage.capture();
        avatar.expressions.reset();
        avatar.expressions.set("wide", 0.1);
        pictures.wide = await stage.capture();
        avatar.expressions.reset();
        avatar.firstPerson.camera = stage.camera;
        pictures.worn = await stage.capture();
        container.dispose();
        return pictures;
      },
      `data:model/gltf-binary;base64,${Buffer.from(file).toString("base64")}`,
      { size: 64, rightHanded: true },
    );
    // A pixel is a centimetre. The head's square is ten wide, and the neck's is below it.
    const rowOf = (picture, y) => [...Array(64).keys()].filter((x) => picture.at(x, y)[1] > 100);
    const tenFrom = (left) => [...Array(10).keys()].map((x) => left + x);
    expect(rowOf(pictures.still, 34)).toEqual(tenFrom(27));
    expect(rowOf(pictures.happy, 34)).toEqual(tenFrom(27 + 24));
    expect(pictures.happy.at(55, 34).slice(0, 3)).toEqual([0, 255, 0]);
    expect(rowOf(pictures.wide, 34)).toEqual(tenFrom(27 + 22));
    expect([rowOf(pictures.worn, 34), rowOf(pictures.worn, 42)]).toEqual([[], tenFrom(27)]);
  },
);
