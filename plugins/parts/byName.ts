// The roles that names and material properties suggest, before any shape is looked at.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { roleNames, type Role, type Surface } from "./types.js";
import { readName } from "./words.js";

export function decide(surface: Surface, role: Role | null, reason: string): void {
  Object.assign(surface, { role, reason });
}

/** The file name of a material's colour texture. Babylon names a glTF texture after its material, and labels it. */
function textureNameOf({ material }: Surface): string {
  const texture =
    (material as PBRMaterial | null)?.albedoTexture ?? (material as StandardMaterial | null)?.diffuseTexture;
  const name = texture?.getInternalTexture()?.label || texture?.name || "";
  return /^(data|blob):/.test(name) ? "" : name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);
}

export function decideByName(surface: Surface): void {
  const { mesh, material } = surface;
  const read = (kind: string, name = "") => {
    const reading = readName(name, !!mesh.skeleton);
    return reading ? [{ ...reading, reason: `the ${kind}'s name has "${reading.word}"` }] : [];
  };
  const [ofMaterial, ofMesh] = [read("material", material?.name), read("mesh", sourceOf(mesh).name)];
  // A mesh of several materials is named for all of them: "Face" may be its eyes. "Body" says only where a mesh is.
  const isOneOfSeveral = /_primitive\d+$/.test(mesh.name) || mesh.material !== material;
  const isVague = ofMesh[0]?.role === "body" || (isOneOfSeveral && (!!ofMaterial[0] || ofMesh[0]?.role === "face"));
  const readings = [...ofMaterial, ...(isVague ? [] : ofMesh)];
  const rank = ({ role }: { role: Role | null }) => (role ? roleNames.indexOf(role) : roleNames.indexOf("metal") + 1);
  // A hat stays a hat, although it shares the material of the hair.
  const isProp = !isVague && ofMesh[0]?.role === null && ofMaterial[0]?.role !== "metal";
  const best = isProp
    ? ofMesh[0]
    : (readings.sort((a, b) => rank(a) - rank(b))[0] ?? read("texture", textureNameOf(surface))[0]);
  if (!best) return;
  decide(surface, best.role, best.reason);
  surface.isFinal = !best.role;
}

/** glTF is metallic unless a file says otherwise. No artist means metal by what is also fully rough, or nearly black. */
export function decideByMetalness(surface: Surface): void {
  const { metallic, roughness, metallicTexture, albedoColor } = (surface.material ?? {}) as Partial<PBRMaterial>;
  const isPlausible = (roughness ?? 1) < 0.9 && Math.max(...(albedoColor?.asArray() ?? [])) >= 0.1;
  if ((metallic ?? 0) >= 0.7 && isPlausible && !metallicTexture) decide(surface, "metal", "its material is metallic");
}
