import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshState } from "../support/live.ts";

test("the boundary check names each import that crosses the table", () => {
  const source = freshState();
  const files = {
    evidence: 'import { readFile } from "node:fs";',
    diagnose: 'const lazy = await import("../actions/assess.ts");',
    aws: 'import type { A } from "../recovery/ports.ts";\nimport {\n  b,\n} from "../evidence/text.ts";',
    cli: 'import { Box } from "ink";',
  };
  for (const [module, text] of Object.entries(files)) {
    mkdirSync(join(source, module));
    writeFileSync(join(source, module, "file.ts"), text);
  }
  const args = ["--import", "tsx", "scripts/check-boundaries.ts", source];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(status).toBe(1);
  expect(
    stdout
      .trim()
      .replace(/^.*file\.ts: /gm, "")
      .split("\n")
      .sort(),
  ).toEqual([
    "aws may import only types from evidence (../evidence/text.ts)",
    "diagnose may not import actions (../actions/assess.ts)",
    "evidence has no effects of its own, but imports node:fs",
    "only ui may import ink",
  ]);
});
