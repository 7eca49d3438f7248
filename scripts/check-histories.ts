// Runs an installed unstick on recorded stack histories, and compares its findings with their index.json.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

const Ids = z.array(z.string());
const Entry = z.object({
  file: z.string(),
  finalStatus: z.string().nullable(),
  /** Null for a file that holds no stack events. */
  expected: z.object({ trigger: Ids, blockers: Ids }).nullable(),
  leftBehind: Ids.default([]),
});
type Entry = z.infer<typeof Entry>;

const Diagnosis = z.object({
  stack: z.object({ status: z.string().nullable() }),
  findings: z.array(z.object({ role: z.string(), logicalId: z.string() })),
});

const [bin, directory] = process.argv.slice(2);
if (!bin || !directory) {
  console.error("Usage: tsx scripts/check-histories.ts BIN DIRECTORY");
  process.exit(1);
}

const faultsIn = ({ file, finalStatus, expected, leftBehind }: Entry): string[] => {
  const args = ["diagnose", "--json", "--file", join(directory, file)];
  const { status, stdout, stderr, error } = spawnSync(bin, args, { encoding: "utf8" });
  if (error) return [error.message];
  if (!expected) return status === 1 && /no stack events/i.test(stderr) ? [] : ["it was not refused"];
  if (status === 1) return [stderr.trim()];

  const { stack, findings } = Diagnosis.parse(JSON.parse(stdout));
  const idsOf = (role: string): string[] =>
    findings.flatMap((finding) => (finding.role === role ? finding.logicalId : []));
  const comparisons: [string, unknown[], unknown[]][] = [
    ["status", [stack.status], [finalStatus]],
    ["triggers", idsOf("trigger"), expected.trigger],
    ["blockers", idsOf("blocker"), expected.blockers],
    ["leftovers", idsOf("leftover"), leftBehind],
  ];
  return comparisons
    .filter(([, found, wanted]) => !isDeepStrictEqual(found.toSorted(), wanted.toSorted()))
    .map(([what, found, wanted]) => `${what}: [${found.join(", ")}], expected [${wanted.join(", ")}]`);
};

const entries = z
  .array(Entry)
  .min(1)
  .parse(JSON.parse(readFileSync(join(directory, "index.json"), "utf8")));
for (const entry of entries) {
  const faults = faultsIn(entry);
  console.log([`${faults.length === 0 ? "ok  " : "FAIL"} ${entry.file}`, ...faults].join("\n     "));
  if (faults.length > 0) process.exitCode = 1;
}
