import { CloudFormation } from "@aws-sdk/client-cloudformation";
import { STS } from "@aws-sdk/client-sts";
import { describe, expect, it } from "vitest";
import { largeScenario } from "../../src/sandbox/index.ts";
import { connect } from "./connect.ts";

describe("stacks", () => {
  it("finds a deleted stack by id only", async () => {
    const { cfn, world, describe } = await connect("deleted-while-creating");
    const { id, name } = world.stacks[0];
    expect((await describe(id)).StackStatus).toBe("DELETE_COMPLETE");
    await expect(describe(name)).rejects.toThrow(`Stack with id ${name} does not exist`);
    await expect(cfn.describeStackEvents({ StackName: name })).rejects.toThrow(
      `Stack [${name}] does not exist`,
    );
  });

  it("keeps regions apart, and names a child's root", async () => {
    const { cfn, config, world } = await connect(["adopted-gateway", "adopted-gateway-denied"]);
    const filter = { StackStatusFilter: ["DELETE_FAILED"] };
    const here = await cfn.listStacks(filter);
    const there = await new CloudFormation({ ...config, region: "eu-west-1" }).listStacks(filter);
    expect(here.StackSummaries.map(({ RootId }) => RootId)).toEqual([world.stack("edge").id]);
    expect(there.StackSummaries.map(({ RootId }) => RootId)).toEqual([world.stack("edge-eu").id]);
  });

  it("serves YAML with short tags, and JSON", async () => {
    const { cfn } = await connect(["delete-in-waves", "full-bucket"]);
    expect((await cfn.getTemplate({ StackName: "staging-network" })).TemplateBody).toContain(
      "VpcId: !Ref Vpc\n",
    );
    const { Resources } = JSON.parse((await cfn.getTemplate({ StackName: "shop" })).TemplateBody);
    expect(Resources.Assets.Type).toBe("AWS::S3::Bucket");
  });

  it("lists importers, and errs when there are none", async () => {
    const { cfn } = await connect("export-in-use");
    expect((await cfn.listImports({ ExportName: "shared-vpc-id" })).Imports).toEqual([
      "orders-api",
      "billing-api",
    ]);
    await expect(cfn.listImports({ ExportName: "shared-alerts" })).rejects.toThrow(
      "is not imported by any stack",
    );
  });

  it("fails loudly on a call or a parameter that it does not model", async () => {
    const { cfn } = await connect("deleted-by-hand");
    const loud = { name: "SandboxNotModelled" };
    await expect(cfn.listStackSets({})).rejects.toMatchObject(loud);
    await expect(
      cfn.continueUpdateRollback({ StackName: "platform", ForceRollback: true }),
    ).rejects.toMatchObject(loud);
  });
});

describe("events", () => {
  it("pages newest first, undisturbed by events that arrive meanwhile", async () => {
    const { cfn, world, events } = await connect(
      largeScenario({ children: 1, resourcesPerChild: 5, olderEvents: 600 }),
    );
    const all = await events("large");
    expect(all.map(({ EventId }) => EventId)).toEqual(
      world
        .stack("large")
        .events.map(({ id }) => id)
        .reverse(),
    );
    const { NextToken } = await cfn.describeStackEvents({ StackName: "large" });
    await cfn.deleteStack({ StackName: "large" });
    const second = await cfn.describeStackEvents({ StackName: "large", NextToken });
    expect(second.StackEvents[0].EventId).toBe(all[100].EventId);
  });

  it("gives an automatic rollback its own operation id, or no ids at all", async () => {
    const idsOf = async (operationIds) => {
      const { events } = await connect("rollback-failed", { operationIds });
      return [...new Set((await events("reports")).map(({ OperationId }) => OperationId))];
    };
    expect(await idsOf(true)).toHaveLength(2);
    expect(await idsOf(false)).toEqual([undefined]);
  });

  it("shows validation detail only through DescribeEvents", async () => {
    const { cfn, events } = await connect("early-validation");
    expect(JSON.stringify(await events("media"))).not.toContain("already exists");
    const { OperationEvents } = await cfn.describeEvents({
      StackName: "media",
      Filters: { FailedEvents: true },
    });
    expect(OperationEvents).toContainEqual(
      expect.objectContaining({
        EventType: "VALIDATION_ERROR",
        ValidationStatusReason: expect.stringContaining("already exists"),
      }),
    );
  });
});

describe("resources", () => {
  it("pages ListStackResources, while DescribeStackResources stops at 100", async () => {
    const { cfn, world } = await connect(largeScenario({ children: 1, resourcesPerChild: 130 }));
    const StackName = world.resource("large", "Service1").physicalId;
    const { NextToken } = await cfn.listStackResources({ StackName });
    expect((await cfn.listStackResources({ StackName, NextToken })).StackResourceSummaries).toHaveLength(30);
    expect((await cfn.describeStackResources({ StackName })).StackResources).toHaveLength(100);
    const owned = await cfn.describeStackResources({ PhysicalResourceId: "large-data-1" });
    expect(owned.StackResources[0].StackId).toBe(StackName);
  });

  it("shows drift as expected beside actual, in the documented statuses only", async () => {
    const { cfn } = await connect(["engine-downgrade", "rollback-failed"]);
    const drift = await cfn.detectStackResourceDrift({ StackName: "crm", LogicalResourceId: "Database" });
    expect(drift.StackResourceDrift.PropertyDifferences).toEqual([
      {
        PropertyPath: "/EngineVersion",
        ExpectedValue: "15.7",
        ActualValue: "16.4",
        DifferenceType: "NOT_EQUAL",
      },
    ]);
    await expect(
      cfn.detectStackResourceDrift({ StackName: "reports", LogicalResourceId: "AccessLogs" }),
    ).rejects.toThrow("ROLLBACK_FAILED");
  });
});

describe("STS", () => {
  it("asks for the MFA code, then knows the assumed role's key", async () => {
    const { sts, config, world } = await connect("old-failures");
    const input = { RoleArn: "arn:aws:iam::111122223333:role/Admin", RoleSessionName: "night" };
    world.identities.requireMfa(input.RoleArn, "123456");
    await expect(sts.assumeRole(input)).rejects.toMatchObject({ name: "AccessDenied" });
    const { Credentials } = await sts.assumeRole({
      ...input,
      SerialNumber: "device-0001",
      TokenCode: "123456",
    });
    const credentials = {
      accessKeyId: Credentials.AccessKeyId,
      secretAccessKey: Credentials.SecretAccessKey,
    };
    const { Arn } = await new STS({ ...config, credentials }).getCallerIdentity({});
    expect(Arn).toBe("arn:aws:sts::111122223333:assumed-role/Admin/night");
  });
});
