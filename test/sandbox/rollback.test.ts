import { describe, expect, it } from "vitest";
import { findScenario } from "../../src/sandbox/index.ts";
import { connect } from "./connect.ts";

const GROUP = "Compute/Workers/WorkerGroup";

describe("ContinueUpdateRollback", () => {
  it("fails again until the cause is fixed", async () => {
    const { cfn, world, settled } = await connect("deleted-by-hand");
    await cfn.continueUpdateRollback({ StackName: "platform" });
    expect((await settled("platform")).StackStatus).toBe("UPDATE_ROLLBACK_FAILED");
    findScenario("deleted-by-hand").fix(world);
    await cfn.continueUpdateRollback({ StackName: "platform" });
    await world.settled();
    expect(world.stacks.map(({ status }) => status)).toEqual(Array(3).fill("UPDATE_ROLLBACK_COMPLETE"));
  });

  it("skips by the generated name of the holding stack, and the resource stays missing", async () => {
    const { cfn, world, settled, events } = await connect("deleted-by-hand");
    const holder = world.resource("platform", GROUP).stack.name;
    await cfn.continueUpdateRollback({ StackName: "platform", ResourcesToSkip: [`${holder}.WorkerGroup`] });
    expect((await settled("platform")).StackStatus).toBe("UPDATE_ROLLBACK_COMPLETE");
    expect((await events(holder)).find((event) => event.LogicalResourceId === "WorkerGroup")).toMatchObject({
      ResourceStatus: "UPDATE_COMPLETE",
      ResourceStatusReason: "Resource skipped during UpdateRollback",
    });
    const drift = await cfn.detectStackResourceDrift({ StackName: holder, LogicalResourceId: "WorkerGroup" });
    expect(drift.StackResourceDrift.StackResourceDriftStatus).toBe("DELETED");
  });

  it.each([
    ["Workers.WorkerGroup", "Stack [Workers] does not exist"],
    ["WorkerGroup", "does not belong to stack platform"],
    ["Compute", "Nested stacks could not be skipped"],
    ["Orders", "Only the resources failed during UpdateRollback are allowed to be skipped"],
  ])("accepts the bad skip %s and fails afterwards", async (entry, reason) => {
    const { cfn, settled } = await connect("deleted-by-hand");
    await cfn.continueUpdateRollback({ StackName: "platform", ResourcesToSkip: [entry] });
    expect(await settled("platform")).toMatchObject({
      StackStatus: "UPDATE_ROLLBACK_FAILED",
      StackStatusReason: expect.stringContaining(reason),
    });
  });

  it("refuses a path, a child and a wrong status", async () => {
    const { cfn, world } = await connect(["deleted-by-hand", "rollback-failed"]);
    const child = world.resource("platform", "Compute").physicalId;
    await expect(
      cfn.continueUpdateRollback({ StackName: "platform", ResourcesToSkip: ["A.B.C"] }),
    ).rejects.toThrow("pattern");
    await expect(cfn.continueUpdateRollback({ StackName: child })).rejects.toThrow(
      "cannot be invoked on child stacks",
    );
    await expect(cfn.continueUpdateRollback({ StackName: "reports" })).rejects.toThrow(
      "from current stack status",
    );
  });

  it("cleans up what the failed update created", async () => {
    const { cfn, world, destroyed, statuses } = await connect("retired-runtime");
    await cfn.continueUpdateRollback({ StackName: "thumbnails", ResourcesToSkip: ["Resizer"] });
    await world.settled();
    expect(destroyed()).toEqual(["Failures"]);
    expect(await statuses("thumbnails")).not.toHaveProperty("Failures");
  });
});

describe("RollbackStack", () => {
  it("destroys what a failed create made", async () => {
    const { cfn, settled, destroyed } = await connect("create-failed");
    await cfn.rollbackStack({ StackName: "indexing" });
    expect((await settled("indexing")).StackStatus).toBe("ROLLBACK_COMPLETE");
    expect(destroyed()).toEqual(["Documents", "IndexerRole"]);
    await expect(cfn.rollbackStack({ StackName: "indexing" })).rejects.toThrow("from current stack status");
  });

  it("reverts a failed update", async () => {
    const { cfn, settled, destroyed } = await connect("update-failed");
    await cfn.rollbackStack({ StackName: "mailer" });
    expect((await settled("mailer")).StackStatus).toBe("UPDATE_ROLLBACK_COMPLETE");
    expect(destroyed()).toEqual(["Bounces"]);
  });
});

describe("CancelUpdateStack", () => {
  it("cancels the running step and rolls back", async () => {
    const { cfn, settled, events } = await connect("slow-update");
    await cfn.cancelUpdateStack({ StackName: "website" });
    expect((await settled("website")).StackStatus).toBe("UPDATE_ROLLBACK_COMPLETE");
    expect((await events("website")).map((event) => event.ResourceStatusReason)).toContain(
      "Resource update cancelled",
    );
    await expect(cfn.cancelUpdateStack({ StackName: "website" })).rejects.toThrow(
      "from current stack status",
    );
  });
});

describe("a pending resource", () => {
  it("lets the update finish", async () => {
    const { world, settled } = await connect("slow-update");
    world.finishPending(world.resource("website", "Distribution"));
    expect((await settled("website")).StackStatus).toBe("UPDATE_COMPLETE");
  });

  it("fails the create when it times out", async () => {
    const { world, settled, events } = await connect("hung-wait-condition");
    world.timeOut(world.resource("bastion", "Ready"));
    expect((await settled("bastion")).StackStatus).toBe("ROLLBACK_COMPLETE");
    expect((await events("bastion")).map((event) => event.ResourceStatusReason)).toContain(
      "WaitCondition timed out. Received 0 conditions when expecting 1",
    );
  });
});
