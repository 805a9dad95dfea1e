import { expect, test } from "@jest/globals";
import { useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { convertMaterials } from "./src/materials/convertMaterials.js"; window.convertMaterials = convertMaterials;`,
});

// The conversion runs no shader of ours, so one back end is enough.
test.each(["StandardMaterial", "OpenPBRMaterial"])("a converted %s looks like the original", async (className) => {
  const { result, logged } = await renderer.runLogged(
    "webgl2",
    async (stage, className) => {
      const material = new B[className]("coat", stage.scene);
      const texture = stage.texture([[[200, 120, 60], [40, 90, 220]]], { nearest: true, gammaSpace: true }); // prettier-ignore
      const tint = new B.Color3(1, 0.7, 0.7);
      const values =
        className === "StandardMaterial"
          ? { diffuseTexture: texture, diffuseColor: tint, specularColor: B.Color3.Black() }
          : { baseColorTexture: texture, baseColor: tint, specularRoughness: 0.8, specularWeight: 0 };
      const mesh = Object.assign(B.CreatePlane("plane", { size: 3 }), { material: Object.assign(material, values) });
      // The two classes agree on what full light from a hemispheric light is.
      new B.HemisphericLight("sky", new B.Vector3(0, 0, -1), stage.scene);
      const pictures = [await stage.capture()];
      const conversion = window.convertMaterials("Test", [mesh]);
      pictures.push(await stage.capture());
      conversion.undo();
      return [...pictures, await stage.capture()];
    },
    className,
    { size: 32 },
  );
  // OpenPBRMaterial asks Babylon's CDN for a noise texture, which the test page refuses.
  expect(logged.filter((line) => !line.includes("ERR_FAILED"))).toEqual([]);
  const [before, converted, undone] = result;
  expect(before.at(8, 16)[0]).toBeGreaterThan(150);
  expect(converted.differences(before, 4)).toBe(0);
  expect(undone.differences(before)).toBe(0);
});
