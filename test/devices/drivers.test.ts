import { testProfile } from "./support/testProfile.js";

testProfile("Chromium on Mesa");
testProfile("Firefox on WebGL2");
testProfile("Firefox on WebGPU");
