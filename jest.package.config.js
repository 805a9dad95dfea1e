// `npm run test:package`. These tests install from the registry and build whole applications.
import config, { project } from "./jest.config.js";

export default { ...config, projects: [project("package")] };
