// Bundles the CLI into dist/, or into the directory given.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = resolve(process.argv[2] ?? join(root, "dist"));

function licenceOf(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const file = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(directory, file), "utf8").trim() : ""}`;
}

if (existsSync(join(outdir, "chunks"))) rmSync(join(outdir, "chunks"), { recursive: true });
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: { unstick: "src/cli/bin.ts" },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  // Ink imports it only for debugging.
  alias: { "react-devtools-core": "./scripts/empty-module.ts" },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  metafile: true,
  logLevel: "error",
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
);
const licences = [...packages].sort().map((directory) => licenceOf(join(root, directory)));
writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), `${licences.join(`\n\n${"-".repeat(79)}\n\n`)}\n`);
writeFileSync(join(outdir, "package.json"), '{ "type": "module" }\n');
chmodSync(join(outdir, "unstick.js"), 0o755);
