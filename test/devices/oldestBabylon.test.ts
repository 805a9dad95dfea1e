import { testProfile } from "./support/testProfile.js";

testProfile("the oldest Babylon on WebGL2");
testProfile("the oldest Babylon on a Mac");
testProfile("the oldest Babylon on WebGPU");
