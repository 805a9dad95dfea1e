const shared = {
  testEnvironment: "node",
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^(\\.{1,2}/.*\\.glsl)\\.js$": "$1.ts", "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: { "\\.ts$": ["ts-jest", { useESM: true, diagnostics: false }] },
};

const project = (name, extra) => ({
  ...shared,
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.ts`],
  ...extra,
});

export default {
  maxWorkers: 2,
  testTimeout: 120_000,
  projects: [
    project("unit"),
    project("render"),
    project("package"),
    // Real models are not ours to ship. This suite runs when REAL_ASSETS names their folder.
    ...(process.env.REAL_ASSETS ? [project("real")] : []),
  ],
};
