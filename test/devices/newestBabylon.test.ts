import { testProfile } from "./support/testProfile.js";

testProfile("the newest Babylon on WebGL2");
testProfile("the newest Babylon on a Mac");
testProfile("the newest Babylon on WebGPU");
