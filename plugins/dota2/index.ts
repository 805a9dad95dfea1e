export { Dota2Plugin, type Dota2Options } from "./dota2Plugin.js";
