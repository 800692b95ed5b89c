import { App } from "aws-cdk-lib";
import { hotpart } from "hotpart/vitest/config";
import { defineConfig } from "vitest/config";
import { ShopStack } from "./infra/shop-stack.ts";

// The tests need only the template, so the function is not bundled.
const app = new App({ outdir: "cdk.out", context: { "aws:cdk:bundling-stacks": [] } });
new ShopStack(app, "Shop");
app.synth();

export default defineConfig({ plugins: [hotpart({ load: "cdk.out", inject: "all" })] });
