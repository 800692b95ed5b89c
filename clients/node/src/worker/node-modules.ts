import Module from "node:module";
import { adoptModule } from "./sdk.js";

let isWatching = false;

/** Adopts each copy of the SDK that Node itself loads. The SDK is CommonJS, so this covers `import` too. */
export function watchNodeModules(): void {
  if (isWatching) {
    return;
  }
  isWatching = true;
  const prototype = Module.prototype as Module & { load(file: string): void };
  const { load } = prototype;
  prototype.load = function (this: Module, file) {
    load.call(this, file);
    adoptModule(file, this.exports);
  };
  for (const [file, loaded] of Object.entries(require.cache)) {
    adoptModule(file, loaded?.exports);
  }
}
