import { expect, it } from "vitest";
import { fatesOf } from "../actions/support.ts";
import { sessionOn, take } from "../support/live.ts";
import { adviceOf, incident } from "./incident.ts";

it("takes a production database's protection for the last safeguard", async () => {
  const found = await incident("protected-database");
  expect(found.only("blocker")).toMatchObject({
    cause: "deletion-protected",
    remedy: { outlook: "safeguard" },
  });
  expect(fatesOf(found.recommended)).toMatchObject({ Database: "kept", DataKey: "kept" });
  expect(adviceOf(found.only("blocker"))).toMatch(/^Ask first whether this delete was meant/);
});

it("shows another stage's files in a bucket, and does not recommend emptying it", async () => {
  const found = await incident("shared-bucket");
  expect(found.printed).toContain("serverless/api/prod/api.zip");
  expect(found.recommended.id).toBe("retain");
});

it("does not advise deleting the retained database that holds a security group", async () => {
  const found = await incident("retained-database");
  expect(found.only("blocker").summary).toMatch(/Database, retained on purpose/);
  expect(adviceOf(found.only("blocker"))).toMatch(/Do not delete Database/);
  expect(found.recommended.next.call.retain).toEqual(["DatabaseGroup"]);
  expect(found.printed).not.toMatch(/delete-db-instance|delete-network-interface/);
});

it("keeps a custom resource whose delete could wipe a retained bucket", async () => {
  const found = await incident("wiping-custom-resource");
  expect(fatesOf(found.recommended).AutoDeleteObjects).toBe("kept");
  expect(found.option("retry").next.warnings.join()).toMatch(/AutoDeleteObjects runs, and could wipe/);
});

it("warns that a forced delete leaves things that bill and collide, then lists them", async () => {
  const found = await incident("full-bucket");
  expect(found.option("force").recommended).toBe(false);
  expect(found.option("force").next.warnings.join()).toMatch(/billing, and collides/);
  await take(await sessionOn(found.sandbox, found.arn), "force");
  expect((await found.again()).names("leftover")).toContain("Assets");
});

it("traces a collision to what an earlier stack left", async () => {
  const trigger = (await incident("force-deleted")).only("trigger");
  expect(trigger.cause).toBe("already-exists");
  expect(trigger.summary).toMatch(/created .* through another CloudFormation operation/);
  expect(adviceOf(trigger)).toMatch(/Do not delete it to make room/);
});

it("reads the first attempt when a retry changed the error", async () => {
  const blocker = (await incident("retry-changes-error")).only("blocker");
  expect(blocker.cause).toBe("not-stabilized");
  expect(blocker.reason).not.toMatch(/Exceeded attempts/);
  expect(blocker.evidence.map(({ text }) => text).join()).toMatch(/First attempt.*Exceeded attempts to wait/);
});

it("does not send the operator to IAM for a held address or a Lake Formation grant", async () => {
  const address = await incident("held-elastic-ip");
  expect(address.only("blocker").cause).toBe("in-use");
  expect(address.option("role")).toBeUndefined();
  expect((await incident("lake-formation-grant")).only("trigger").summary).toMatch(
    /Lake Formation refused this, not IAM/,
  );
});

it("does not trust HandlerErrorCode", async () => {
  const trigger = (await incident("rollback-complete")).only("trigger");
  expect(trigger.reason).toContain("HandlerErrorCode: GeneralServiceException");
  expect(trigger.cause).toBe("quota-exceeded");
});

it("does not blame what the stack's list names but was only cancelled", async () => {
  const found = await incident("rollback-complete");
  const { reason } = found.world
    .stack(found.arn)
    .events.find(({ status }) => status === "ROLLBACK_IN_PROGRESS");
  expect(found.names("trigger")).toEqual(["Vpc"]);
  expect(found.names("cascade")).not.toEqual([]);
  for (const cancelled of found.names("cascade")) expect(reason).toContain(cancelled);
  // "Rollback requested by user" follows every automatic rollback.
  expect(reason).toContain("requested by user");
  expect(found.findings.map(({ cause }) => cause)).not.toContain("interrupted");
});

it("does not take User Initiated for a person", async () => {
  const prepare = (sandbox) => sandbox.deny("cloudtrail:LookupEvents");
  const trigger = (await incident("deleted-while-creating", { prepare })).only("trigger");
  expect(trigger).toMatchObject({ reason: "User Initiated", actor: null });
  expect(adviceOf(trigger)).toMatch(/script.*as often as a person/);
});

it("does not let old failures make a healthy stack broken", async () => {
  const found = await incident("old-failures");
  expect(found).toMatchObject({ verdict: "healthy", findings: [], options: [] });
  expect(found.lookups()).toEqual([]);
});

it("retains what was never created, and finds nothing to clean", async () => {
  const found = await incident("never-created");
  expect(found.only("blocker").summary).toMatch(/never created and there is nothing to clean up/);
  const session = await sessionOn(found.sandbox, found.arn);
  await take(session, "delete");
  expect((await found.again()).recommended.next.call.retain).toContain("InvokePermission");
  await take(session, "retain");
  const left = (await found.again()).findings.find(
    ({ role, resource }) => role === "leftover" && resource.logicalId === "InvokePermission",
  );
  expect(left.summary).toMatch(/nothing to clean up/);
  expect(left.remedy.steps.some(({ destructive }) => destructive)).toBe(false);
});
