import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the bundle once for the whole run, away from dist/. */
export default function setup(project) {
  const directory = mkdtempSync(join(tmpdir(), "unstick-bundle-"));
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", directory]);
  project.provide("bundle", join(directory, "unstick.js"));
  return () => rmSync(directory, { recursive: true });
}
