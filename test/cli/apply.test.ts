import { expect, test } from "vitest";
import { deleteStack, person } from "../../src/sandbox/index.ts";
import { launch, unstick } from "../support/cli.ts";
import { freshState, sandboxFor } from "../support/live.ts";

async function cliOn(scenario, options) {
  const sandbox = await sandboxFor(scenario, options);
  const env = { ...sandbox.env, UNSTICK_STATE_DIR: freshState() };
  const json = async (...args) => {
    const { code, stdout, stderr } = await unstick([...args, "--json"], { env });
    expect(stdout, stderr).not.toBe("");
    return { code, ...JSON.parse(stdout) };
  };
  const digestOf = async (stack, id, ...flags) =>
    (await json("diagnose", stack, ...flags)).options.find((option) => option.id === id).next.digest;
  return { sandbox, env, json, digestOf };
}

test("a step that reaches its goal exits 0 and lists what was left behind", async () => {
  const { sandbox, env, digestOf } = await cliOn("full-bucket");
  const args = ["--region", "us-east-1", "apply", "shop", "--approve", await digestOf("shop", "retain")];
  const { code, stdout, stderr } = await unstick(args, { env });
  expect(code).toBe(0);
  expect(stdout).toMatch(/--retain-resources Assets AssetsKey[\s\S]*Left behind[\s\S]*shop-assets/);
  expect(stderr).toMatch(/DELETE_SKIPPED +Assets/);
  expect(sandbox.world.destroyed).toEqual([]);
});

test("a stack that fails again exits 2, and its digest is then spent", async () => {
  const { sandbox, json, digestOf } = await cliOn("full-bucket");
  const digest = await digestOf("shop", "retry");
  expect(await json("apply", "shop", "--approve", digest)).toMatchObject({
    code: 2,
    outcome: "settled",
    after: { verdict: "stuck" },
  });
  expect(await json("apply", "shop", "--approve", digest)).toMatchObject({ code: 6, outcome: "stale" });
  expect(sandbox.writes).toHaveLength(1);
});

test("a stale digest says who moved the stack", async () => {
  const { sandbox, json, digestOf } = await cliOn("full-bucket");
  const digest = await digestOf("shop", "retain");
  sandbox.world.trail.deliveryMs = 0;
  deleteStack(sandbox.world, sandbox.world.stack("shop"), {
    actor: person("second"),
    token: "Console-DeleteStack-1",
  });
  await sandbox.world.settled();
  const result = await json("apply", "shop", "--approve", digest);
  expect(result).toMatchObject({ code: 6, outcome: "stale" });
  expect(result.details.join("\n")).toMatch(/second.*AWS console/);
  expect(sandbox.writes).toEqual([]);
});

test("a refusal exits 6 with AWS's words", async () => {
  const { sandbox, json, digestOf } = await cliOn("full-bucket");
  sandbox.deny("cloudformation:DeleteStack");
  const result = await json("apply", "shop", "--approve", await digestOf("shop", "retain"));
  expect(result).toMatchObject({ code: 6, outcome: "refused" });
  expect(result.details[0]).toMatch(/not authorized/);
});

test("a digest holds only with the flags that shaped it", async () => {
  const { sandbox, json, digestOf } = await cliOn("full-bucket");
  const flags = ["--release", "AssetsKey"];
  const digest = await digestOf("shop", "retain", ...flags);
  expect(await json("apply", "shop", "--approve", digest)).toMatchObject({ code: 6 });
  expect(await json("apply", "shop", "--approve", digest, ...flags)).toMatchObject({ code: 0 });
  expect(sandbox.world.destroyed.map(({ logicalId }) => logicalId)).toEqual(["AssetsKey"]);
});

test("Ctrl-C stops watching, and the same command picks the operation up", async () => {
  const { sandbox, env, json, digestOf } = await cliOn("full-bucket");
  const digest = await digestOf("shop", "retain");
  sandbox.world.pause();
  const { child, output, finished } = launch(["apply", "shop", "--approve", digest], { env });
  await expect.poll(() => output.stderr, { timeout: 30_000 }).toContain("Watching");
  child.kill("SIGINT");
  expect(await finished).toMatchObject({
    code: 4,
    stdout: expect.stringContaining("does not stop the operation"),
  });

  sandbox.world.resume();
  expect(await json("apply", sandbox.writes[0].params.StackName, "--approve", digest)).toMatchObject({
    code: 0,
    outcome: "settled",
    after: { verdict: "deleted" },
  });
  expect(sandbox.writes).toHaveLength(1);
});
