import { describe, expect, it } from "vitest";
import { launch, unstick } from "../support/cli.ts";
import { assessed, freshState, optionIn, sandboxFor } from "../support/live.ts";

async function applying() {
  const sandbox = await sandboxFor("full-bucket");
  const { digest } = optionIn(await assessed(sandbox, "shop"), "retain").next;
  const args = ["apply", "shop", "--approve", digest, "--json"];
  return { sandbox, args, options: { env: { ...sandbox.env, UNSTICK_STATE_DIR: freshState() } } };
}

describe("apply, killed with SIGKILL and run again, starts one operation", () => {
  it.each([
    ["while reading", () => "GetTemplate"],
    ["with the call on its way", () => "DeleteStack"],
    ["while watching", ({ writes }) => writes.length > 0 && "DescribeStackEvents"],
  ])("%s", async (_when, actionNow) => {
    const { sandbox, args, options } = await applying();
    const first = launch(args, options);
    const remove = sandbox.faults.before(
      ({ action }) => action === actionNow(sandbox),
      async () => {
        first.child.kill("SIGKILL");
        await first.finished;
      },
    );
    expect((await first.finished).code).toBeNull();
    remove();

    const { code, stdout } = await unstick(args, options);
    expect({ code, outcome: JSON.parse(stdout).outcome }).toEqual({ code: 0, outcome: "settled" });
    expect(sandbox.writes).toHaveLength(1);
  });
});

it("sends one call when two processes apply the same digest together", async () => {
  const { sandbox, args, options } = await applying();
  // The slower one may find the stack deleted, and then only its ARN names it.
  const byArn = args.with(1, sandbox.world.stack("shop").id);
  const results = await Promise.all([unstick(byArn, options), unstick(byArn, options)]);
  expect(sandbox.writes).toHaveLength(1);
  expect(results.map(({ code }) => code).sort()).toEqual([0, expect.toBeOneOf([0, 6])]);
});

it("tells the outcome, and nothing out of date, when the stack cannot be read afterwards", async () => {
  const { sandbox, args, options } = await applying();
  sandbox.faults.after("DeleteStack", () => sandbox.deny("cloudformation:DescribeStacks"));
  const { code, stdout } = await unstick(args, options);
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({
    code: 0,
    outcome: "settled",
    after: {
      stack: { name: "shop", status: null },
      verdict: "unknown",
      findings: [],
      options: [],
      gaps: [{ message: expect.stringContaining("DescribeStacks") }],
    },
  });
});

describe("a closed pipe", () => {
  it("does not end a step that is being watched", async () => {
    const { sandbox, args, options } = await applying();
    const { child, finished } = launch(args, options);
    child.stdout.destroy();
    child.stderr.destroy();
    expect((await finished).code).toBe(0);
    expect(sandbox.writes).toHaveLength(1);
  });

  it("leaves diagnose its exit code, with no error", async () => {
    const { options } = await applying();
    const { child, finished } = launch(["diagnose", "shop", "--quick"], options);
    child.stdout.destroy();
    expect(await finished).toMatchObject({ code: 2, stderr: "" });
  });
});
