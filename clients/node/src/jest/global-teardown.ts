import { globalTeardown } from "./runs.js";

export = globalTeardown;
