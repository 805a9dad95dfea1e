export { viewportInPixels } from "../../src/passes/viewport.js";
