import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });
const folder = mkdtempSync(join(tmpdir(), "unstick-causes-"));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (script, ...args) =>
  spawnSync(process.execPath, ["--import", "tsx", `scripts/${script}.ts`, ...args], { encoding: "utf8" });

function score(lines) {
  const path = join(folder, "messages.jsonl");
  writeFileSync(path, lines.join("\n"));
  return run("evaluate-causes", path);
}

const throttles = (count, reason = "Rate exceeded") =>
  Array(count).fill(JSON.stringify({ reason, cause: "throttled" }));

test("docs/causes.md is up to date", () => {
  expect(run("causes-page", "--check")).toMatchObject({ status: 0, stderr: "" });
});

test("the recalled messages are classified well enough", () => {
  const { status, stdout } = run("evaluate-causes", "test/diagnose/rules/recalled-messages.jsonl");
  expect(status, stdout).toBe(0);
});

test.each([
  [
    0,
    "95 right (95.0%), 2 wrong",
    [...throttles(95), ...throttles(2, "Access denied"), ...throttles(3, "Hm")],
  ],
  [1, "97 right (97.0%), 3 wrong", [...throttles(97), ...throttles(3, "Access denied")]],
  [1, "94 right (94.0%), 0 wrong", [...throttles(94), ...throttles(6, "Hm")]],
])("the evaluation exits %i with %s", (status, figures, lines) => {
  expect(score(lines)).toMatchObject({ status, stdout: expect.stringContaining(figures) });
});

test("the evaluation names a line that it cannot read", () => {
  expect(score([...throttles(1), "{"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Line 2 /),
  });
});
