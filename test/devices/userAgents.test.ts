import { testProfile } from "./support/testProfile.js";

testProfile("Chrome on a Mac");
testProfile("Chrome 125 on a Mali-G72 phone");
testProfile("an iPhone's user agent, pixel ratio and floats");
