export { HotpartError } from "./failure.js";
