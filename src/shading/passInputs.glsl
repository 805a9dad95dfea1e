// Filled by the insertions of passInputs.ts.

float cmRoughness; // The material's, with its maps. Known from `adjustLight` on.
