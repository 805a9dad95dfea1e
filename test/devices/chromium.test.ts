import { testProfile } from "./support/testProfile.js";

testProfile("Chromium on WebGL2");
testProfile("Chromium on WebGPU");
testProfile("WebGL2's minimum limits");
