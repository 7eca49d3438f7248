import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { continueUpdateRollback, deleteStack, SCENARIOS } from "../../src/sandbox/index.ts";
import { connect } from "./connect.ts";

const page = readFileSync(new URL("../../docs/sandbox.md", import.meta.url), "utf8");
const documented = new Map(
  [...page.matchAll(/^\| `([-\w]+)` +\| `([A-Z_]+)`/gm)].map(([, id, status]) => [id, status]),
);

describe("scenarios", () => {
  it("load together, with the same ids and statuses as alone", async () => {
    const together = (await connect(SCENARIOS)).world;
    for (const scenario of SCENARIOS) {
      const { id, status } = (await connect(scenario)).world.stack(scenario.stackName);
      expect(together.stack(scenario.stackName)).toMatchObject({ id, status });
    }
  });

  it.each(SCENARIOS)("$id lies in the past, and ends as the manual says", async (scenario) => {
    const { world, describe } = await connect(scenario);
    const { StackStatus } = await describe(world.stack(scenario.stackName).id);
    expect(StackStatus).toBe(documented.get(scenario.id));
    const times = world.stacks.flatMap(({ events }) => events.map(({ time }) => time));
    expect(Math.max(...times)).toBeLessThan(Date.now());
    expect(world.deleteAttempts).toEqual([]);
  });

  // Protection is only the outer obstacle there: the bucket behind it stays full.
  const repairable = SCENARIOS.filter(({ id, fix }) => fix && id !== "termination-protection");

  it.each(repairable)("$id comes free once it is repaired", async (scenario) => {
    const { world, sts } = await connect(scenario);
    const stack = world.stack(scenario.stackName);
    scenario.fix(world);
    await sts.getCallerIdentity({});
    if (stack.status === "UPDATE_ROLLBACK_FAILED") continueUpdateRollback(world, stack);
    else if (!stack.status.endsWith("_IN_PROGRESS")) deleteStack(world, stack);
    await world.settled();
    expect(stack.status).toMatch(/_COMPLETE$/);
    expect(stack.reason).toBeUndefined();
  });

  it("reports the old physical id for a replaced resource that clean-up gave up on", async () => {
    const { cfn, events } = await connect("replacement-orphan");
    const failures = (await events("backups")).filter(
      ({ ResourceStatus }) => ResourceStatus === "DELETE_FAILED",
    );
    expect(failures.map(({ PhysicalResourceId }) => PhysicalResourceId)).toEqual(Array(3).fill("db-dumps"));
    expect((await cfn.listStackResources({ StackName: "backups" })).StackResourceSummaries).toMatchObject([
      { PhysicalResourceId: "db-dumps-v2", ResourceStatus: "UPDATE_COMPLETE" },
    ]);
  });
});
