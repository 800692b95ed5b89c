import { globalSetup } from "./runs.js";

export = globalSetup;
