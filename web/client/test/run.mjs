// Runs the unit tests under Node, with hall.ts in place of the connection and page.ts in place of a browser.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

const { metafile } = await build({
  entryPoints: [path("*.test.ts")],
  outdir: path("../../../dist/test/client"),
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  metafile: true,
  inject: [path("page.ts")],
  plugins: [
    {
      name: "hall",
      setup: ({ onResolve }) => onResolve({ filter: /net\/connection$/ }, () => ({ path: path("hall.ts") })),
    },
  ],
});

const flags = ["--enable-source-maps", "--no-warnings", "--test", "--test-reporter=spec"];
process.exit(
  spawnSync(process.execPath, [...flags, ...Object.keys(metafile.outputs)], { stdio: "inherit" }).status ?? 1,
);
