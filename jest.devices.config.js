// `npm run test:devices`. These tests start browsers of their own, and install other versions of Babylon.
import config, { project } from "./jest.config.js";

export default {
  maxWorkers: config.maxWorkers,
  globalSetup: "<rootDir>/test/devices/support/clearOutput.js",
  testTimeout: 600_000,
  projects: [project("devices")],
};
