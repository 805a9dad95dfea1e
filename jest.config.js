export const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.ts`],
  testEnvironment: "node",
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^(\\.{1,2}/.*\\.glsl)\\.js$": "$1.ts", "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: { "\\.ts$": "<rootDir>/test/support/transform.js" },
});

export default {
  maxWorkers: 2,
  globalSetup: "<rootDir>/test/support/pagePool.js",
  globalTeardown: "<rootDir>/test/support/closePool.js",
  testTimeout: 120_000,
  projects: [
    project("unit"),
    project("render"),
    // Real models are not ours to ship. This suite runs when REAL_ASSETS names their folder.
    ...(process.env.REAL_ASSETS ? [project("real")] : []),
  ],
};
