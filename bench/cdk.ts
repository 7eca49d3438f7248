import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../src/sandbox/index.ts";
import type { Contender } from "./measure.ts";

export const CDK_VERSION = "2.1149.0";

/** Installed on first use, into a directory that git ignores. */
function cdkBinary(): string {
  const prefix = join(import.meta.dirname, "..", ".cache", `aws-cdk-${CDK_VERSION}`);
  const binary = join(prefix, "node_modules", "aws-cdk", "bin", "cdk");
  if (!existsSync(binary)) {
    const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, `aws-cdk@${CDK_VERSION}`], { stdio: ["ignore", 2, 2] });
  }
  return binary;
}

/** `cdk diagnose` on a ready-made assembly, so that no synthesis is timed. */
export function cdkDiagnose(sandbox: Sandbox, home: string, expect: string): Contender {
  const assembly = join(home, "assembly");
  mkdirSync(assembly, { recursive: true });
  const large = {
    type: "aws:cloudformation:stack",
    environment: `aws://111122223333/${sandbox.region}`,
    properties: { templateFile: "large.json" },
  };
  writeFileSync(join(assembly, "manifest.json"), JSON.stringify({ version: "36.0.0", artifacts: { large } }));
  writeFileSync(join(assembly, "large.json"), '{"Resources":{}}');
  return {
    args: [cdkBinary(), "diagnose", "large", "--app", assembly, "--no-notices", "--unstable=diagnose"],
    env: { ...sandbox.env, CDK_DISABLE_CLI_TELEMETRY: "true", CDK_DISABLE_VERSION_CHECK: "1" },
    expect,
    requests: sandbox.requests,
  };
}
