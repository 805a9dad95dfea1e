// `npm run test:broad`. These tests draw every feature under many settings and changes, and so compile many shaders.
import config, { project } from "./jest.config.js";

export default { ...config, projects: [project("broad")] };
