// Runs in the test page: what dota2.bench.js times.
import { prepare } from "./spheres.js";

/** Spheres in the demo hero's material, under a sun and an environment with mipmapped reflections. */
export async function heroSpheres(stage, input) {
  const { root } = prepare(stage, input);
  const { sphericalPolynomial } = stage.environment(0.3, [0, 0.15, 0]);
  const faces = Array.from({ length: 6 }, () => new Uint8Array(128 * 128 * 4).fill(128));
  const cube = new B.RawCubeTexture(stage.scene, faces, 128, 5, 0, true);
  stage.scene.environmentTexture = Object.assign(cube, { sphericalPolynomial, gammaSpace: false });
  const hero = window.CreateDemoHero(stage.scene);
  hero.root.dispose();
  const [{ plugin, material }] = (await CM.ImportDota2TexturesAsync(hero.files, root)).materials;
  material.backFaceCulling = true;
  return { plugin };
}

/** The maps of a usual glTF material, filtered as Babylon does by default: colour, normal, and metalness with roughness. */
export function toTexturedPbr(plugin) {
  const { material, masks1Texture } = plugin;
  plugin.dispose();
  masks1Texture.anisotropicFilteringLevel = B.BaseTexture.DEFAULT_ANISOTROPIC_FILTERING_LEVEL;
  Object.assign(material, { metallic: 1, roughness: 1, metallicTexture: masks1Texture });
  material.useRoughnessFromMetallicTextureAlpha = false;
  material.useRoughnessFromMetallicTextureGreen = material.useMetallnessFromMetallicTextureBlue = true;
}

export function addRareTextures({ scene }, plugin) {
  plugin.specularWarpTexture = plugin.diffuseWarpTexture;
  plugin.cubeMapMaskTexture = plugin.masks2Texture;
  plugin.colorWarpTexture = new B.RawTexture3D(
    new Uint8Array(4 * 32 ** 3).fill(128),
    32,
    32,
    32,
    5,
    scene,
    false,
    false,
    2,
  );
}

const masks =
  "detailMask diffuseWarpMask metalnessMask selfIllumMask specularMask rimMask tintByBaseMask specularExponent";
let encoded;

/** A grey image in steps of eight pixels, as 24-bit TGAs and a PNG. */
async function encode(size) {
  const header = (type) => Uint8Array.of(0, 0, type, ...Array(9).fill(0), 0, size >> 8, 0, size >> 8, 24, 32);
  const [raw, runs] = [new Uint8Array(size * size * 3), new Uint8Array((size * size) / 2)];
  const image = new ImageData(size, size);
  for (let at = 0; at < size * size; at += 8) {
    const grey = 128 + 100 * Math.sin((at % size) / 50) * Math.cos(at / size / 70);
    raw.fill(grey, at * 3, at * 3 + 24);
    runs.fill(grey, at / 2, at / 2 + 4)[at / 2] = 128 + 7;
    image.data.fill(raw[at * 3], at * 4, at * 4 + 32);
  }
  for (let at = 3; at < image.data.length; at += 4) image.data[at] = 255;
  const canvas = new OffscreenCanvas(size, size);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return {
    size,
    raw: new Blob([header(2), raw]),
    runs: new Blob([header(10), runs]),
    png: await canvas.convertToBlob(),
  };
}

export async function maskFiles(stage, size) {
  if (encoded?.size !== size) encoded = await encode(size);
  const mesh = stage.sphere({ segments: 8 });
  stage.sun([0, 0, -1]);
  const filesOf = (kind) =>
    masks.split(" ").map((mask) => new File([encoded[kind]], `ball_${mask}.${kind === "png" ? "png" : "tga"}`));
  return { load: (kind) => CM.ImportDota2TexturesAsync(filesOf(kind), mesh) };
}
