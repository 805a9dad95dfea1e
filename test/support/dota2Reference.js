// The hero shader's equation, step by step, with the letters of docs/dota2.md. It shares nothing with the plugin.

const saturate = (x) => Math.min(Math.max(x, 0), 1);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const mix = (a, b, t) => a + (b - a) * t;
const rgb = (channel) => [0, 1, 2].map(channel);
const linear = (byte) => (byte / 255) ** 2.2;
export const unit = (a) => a.map((x) => x / Math.hypot(...a));

/** Interpolates a list from its first entry at 0 to its last at 1. */
function along(list, at, read) {
  const x = saturate(at) * (list.length - 1);
  return mix(read(list[Math.floor(x)]), read(list[Math.ceil(x)]), x % 1);
}

const lookUp = (rows, x, y) => rgb((k) => along(rows, y, (row) => along(row, x, (texel) => texel[k] / 255)));

const stock = [
  [139, 222, 218, 148, 75, 25, 4, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [207, 195, 175, 155, 135, 118, 100, 82, 67, 55, 39, 29, 15, 7, 4, 1, 0],
  [255, 239, 218, 194, 169, 143, 114, 89, 69, 53, 40, 31, 24, 19, 17, 14, 12],
];

/** The face that a direction points at, in the order +x, −x, +y, −y, +z, −z. */
function faceOf(direction) {
  const axis = direction.map(Math.abs).indexOf(Math.max(...direction.map(Math.abs)));
  return 2 * axis + (direction[axis] < 0);
}

/**
 * @param p the plugin's options, with colours as arrays and textures as bytes
 * @param scene V, the lights as { L, C }, the shadow's visibility σ, and ambient light as a function of a normal
 * @returns the colour as `none`, and every other debug view by its name
 */
export function shadeHero({ N, b, masks1, masks2 }, p, { V, lights, σ = 1, environment = () => 0 }) {
  const names = "detail diffuseWarp metalness selfIllum specular rim tint specularExponent".split(" ");
  const masks = [...masks1, ...masks2].map((byte, k) => Math.max(byte / 255, p[`${names[k]}BlendToFull`] ?? 0));
  const [d, w, m, painted, s, r, t, x] = masks;
  const Q = rgb((k) => 2 * dot(N, V) * N[k] - V[k]);
  const F = p.fresnelWarpTexture
    ? lookUp(p.fresnelWarpTexture, dot(N, V), 0.5)
    : stock.map((curve) => along(curve, dot(N, V), (byte) => byte / 255));

  let [c, i] = [b, painted];
  if (p.detailTexture) {
    const [[detail]] = p.detailTexture;
    const amount = d * p.detailBlendFactor;
    const D = rgb((k) => linear(detail[k]) * p.detailColor[k]);
    c = rgb((k) => (p.detailMode === "multiply" ? b[k] * mix(1, 2 * D[k], amount) : b[k] + amount * D[k]));
    if (p.detailMode === "addSelfIllum") i = saturate(i + (amount * detail[3]) / 255);
  }
  if (p.colorWarpTexture) {
    const [u, v, depth] = c.map((value) => value ** (1 / 2.2));
    const table = rgb((k) => along(p.colorWarpTexture, depth, (slice) => lookUp(slice, u, v)[k]) ** 2.2);
    c = rgb((k) => mix(c[k], table[k], (F[1] * masks1[1]) / 255));
  }

  const W = ({ L }, k) => {
    const h = saturate(((p.shadowsAfterWarp ? 1 : σ) * (dot(N, L) + 1)) / 2);
    const warp = p.diffuseWarpTexture ? lookUp(p.diffuseWarpTexture, h, w)[k] : h;
    return (p.diffuseWarpMode === "blend" ? mix(h, warp, w) : warp) * (p.shadowsAfterWarp ? σ : 1);
  };
  const P = ({ L }, k) => {
    const cosine = saturate(p.highlightModel === "blinnPhong" ? dot(N, unit(rgb((j) => L[j] + V[j]))) : dot(Q, L));
    const power = saturate(dot(N, L)) * Math.max(cosine, 0.001) ** (x * (p.specularExponent ?? 32));
    return (
      (p.specularWarpTexture ? lookUp(p.specularWarpTexture, cosine, x)[k] : power) *
      mix(1, σ, p.specularShadowing ?? 0)
    );
  };
  const overLights = (term) => rgb((k) => lights.reduce((sum, light) => sum + light.C[k] * term(light, k), 0));
  const diffuse = overLights(W);
  const ambient = rgb((k) => {
    const fill = p.ambientColor ? p.ambientColor[k] * saturate(dot(N, unit(p.ambientDirection))) : 0;
    const sky = p.shadowSkyColor ? mix(p.shadowGroundColor[k], p.shadowSkyColor[k], (N[1] + 1) / 2) : 0;
    return (p.ambientScale ?? 1) * (fill + sky * (1 - σ) + environment(N));
  });
  const tint = rgb((k) => s * mix(b[k], p.specularColor?.[k] ?? 1, t) * Math.max(F[2], m));
  const specular = overLights(P).map((value, k) => value * (p.specularScale ?? 1) * tint[k]);
  const reflection = rgb((k) => {
    const scale = (p.cubeMapScale ?? 1) * ((p.cubeMapMaskTexture?.[0][0][1] ?? 255) / 255);
    if (!p.cubeMapTexture) return environment(Q) * b[k] * m * scale;
    return linear(p.cubeMapTexture[faceOf(Q)][k]) * scale * (p.maskCubeMapByMetalness ? m : tint[k]);
  });
  const sun = rgb((k) => Math.max(...lights.map(({ C }) => C[k])));
  const rim = rgb((k) => sun[k] * (p.rimColor?.[k] ?? 1) * (p.rimScale ?? 1) * r * F[0] * Math.max(N[1], 0));
  const Y = rgb(
    (k) => (1 - m) * (diffuse[k] + ambient[k]) * c[k] * (p.objectTint?.[k] ?? 1) + specular[k] + reflection[k],
  );

  const views =
    "detailMask diffuseWarpMask metalnessMask selfIllumMask specularMask rimMask tintByBaseMask specularExponent";
  return {
    none: rgb((k) => mix(Y[k] * (p.illuminationScale ?? 1) + rim[k], c[k], i)),
    ...Object.fromEntries(views.split(" ").map((view, k) => [view, rgb(() => masks[k])])),
    normal: N.map((value) => (value + 1) / 2),
    fresnel: F,
    color: c,
    selfIllum: c.map((value) => value * i),
    ...{ diffuse, ambient, specular, reflection, rim },
  };
}
