import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/loaders/FBX/index.js";
import { expect, test } from "@jest/globals";
import { ImportDota2TexturesAsync } from "../../plugins/dota2/index.js";
import { dots, modelOf, text } from "../support/dota2Model.js";

const fbxTexture = (id, suffix) => `Texture: ${id}, "Texture::file${id}", "" {
    FileName: "D:/dev/materials/base/__elf_base_${suffix}.tga"
    RelativeFilename: "materials/base/__elf_base_${suffix}.tga"
  }`;

/** One triangle, with a material named and wired as in the workshop's downloads. */
const fbx = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1,0,0,0,1,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::polySurface1", "Mesh" {
  }
  Material: 3, "Material::blinn5", "" {
    ShadingModel: "phong"
  }
  ${fbxTexture(4, "color")}
  ${fbxTexture(5, "specularMask")}
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
  C: "OP",5,3, "SpecularColor"
}
`;

test("the workshop's folder of FBX and TGA files is shaded as it comes", async () => {
  const { scene } = modelOf();
  const model = await ImportMeshAsync(`data:;base64,${btoa(fbx)}`, scene, { pluginExtension: ".fbx" });
  const [color, specularMask, spare] = ["base/__elf_base_color", "base/__elf_base_specularMask", "elf_bow_color"].map(
    (name) => `elf/materials/${name}.tga`,
  );
  const files = [text("elf/elf_econ.fbx", fbx), ...dots(color, specularMask, spare)];
  const { materials, unused, unrecognized } = await ImportDota2TexturesAsync(files, model);
  const [{ material, used }] = materials;
  expect([used, unused, unrecognized]).toEqual([{ color, specularMask }, [spare], ["elf/elf_econ.fbx"]]);
  expect(model.meshes.some((mesh) => mesh.material === material)).toBe(true);
  expect(
    material
      .getActiveTextures()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["elf_base_color", "elf_base_masks2"]);
});
