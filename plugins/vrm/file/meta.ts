import type { PropertyReader } from "../../../src/gltf/propertyReader.js";

/** `VRMC_vrm.meta`. A permission that the file leaves out has its strictest value. */
export interface Vrm1Meta {
  readonly specVersion: "1.0";
  readonly name: string;
  readonly version?: string;
  readonly authors: readonly string[];
  readonly copyrightInformation?: string;
  readonly contactInformation?: string;
  readonly references?: readonly string[];
  readonly thirdPartyLicenses?: string;
  readonly licenseUrl: string;
  readonly otherLicenseUrl?: string;
  readonly avatarPermission: "onlyAuthor" | "onlySeparatelyLicensedPerson" | "everyone";
  readonly commercialUsage: "personalNonProfit" | "personalProfit" | "corporation";
  readonly creditNotation: "required" | "unnecessary";
  readonly modification: "prohibited" | "allowModification" | "allowModificationRedistribution";
  readonly allowRedistribution: boolean;
  readonly allowExcessivelyViolentUsage: boolean;
  readonly allowExcessivelySexualUsage: boolean;
  readonly allowPoliticalOrReligiousUsage: boolean;
  readonly allowAntisocialOrHateUsage: boolean;
}

/** `VRM.meta`, in that version's own spelling. Its licence terms have no counterparts in 1.0. */
export interface Vrm0Meta {
  readonly specVersion: "0.x";
  /** The `title`, under the name that it has in 1.0. */
  readonly name: string;
  /** The `author`, likewise. */
  readonly authors: readonly string[];
  readonly title?: string;
  readonly author?: string;
  readonly version?: string;
  readonly contactInformation?: string;
  readonly reference?: string;
  readonly licenseName: string;
  readonly otherLicenseUrl?: string;
  readonly otherPermissionUrl?: string;
  readonly allowedUserName: "OnlyAuthor" | "ExplicitlyLicensedPerson" | "Everyone";
  readonly violentUssageName: "Disallow" | "Allow";
  readonly sexualUssageName: "Disallow" | "Allow";
  readonly commercialUssageName: "Disallow" | "Allow";
}

/** Who made an avatar, and what may be done with it. `specVersion` tells which terms there are. */
export type VrmMeta = Vrm0Meta | Vrm1Meta;

export const readMeta1 = (meta: PropertyReader): Vrm1Meta => ({
  avatarPermission: "onlyAuthor",
  commercialUsage: "personalNonProfit",
  creditNotation: "required",
  modification: "prohibited",
  allowRedistribution: false,
  allowExcessivelyViolentUsage: false,
  allowExcessivelySexualUsage: false,
  allowPoliticalOrReligiousUsage: false,
  allowAntisocialOrHateUsage: false,
  ...meta.json,
  specVersion: "1.0",
  name: meta.text("name") ?? "",
  authors: meta.list("authors").map(String),
  licenseUrl: meta.text("licenseUrl") ?? "",
});

export const readMeta0 = (meta: PropertyReader): Vrm0Meta => ({
  licenseName: "Redistribution_Prohibited",
  allowedUserName: "OnlyAuthor",
  violentUssageName: "Disallow",
  sexualUssageName: "Disallow",
  commercialUssageName: "Disallow",
  ...meta.json,
  specVersion: "0.x",
  name: meta.text("title") ?? "",
  authors: [meta.text("author") ?? ""].filter(Boolean),
});
