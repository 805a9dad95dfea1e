/** `toon` and `shadeColor` give `toonShadeColor`: a uniform, or the function that reads a texture. */
export const shaderName = (prefix: string, name: string): string =>
  prefix + name.charAt(0).toUpperCase() + name.slice(1);

/** `toonShadeColor` gives `TOON_SHADE_COLOR`. */
export const defineName = (name: string): string => name.replace(/[A-Z]/g, "_$&").toUpperCase();
