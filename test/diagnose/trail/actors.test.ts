import { describe, expect, it } from "vitest";
import {
  cancelUpdateStack,
  createStack,
  days,
  minutes,
  person,
  seconds,
  updateStack,
} from "../../../src/sandbox/index.ts";
import { aws } from "../../../src/sandbox/scenarios/kit.ts";
import { incident, scenarioOf } from "../../incidents/incident.ts";

describe("changes outside the stack", () => {
  const deleteQueue = (name) => ({
    service: "sqs",
    name: "DeleteQueue",
    parameters: { queueUrl: `https://sqs.us-east-1.amazonaws.com/111122223333/${name}` },
  });

  function brokenUpdate(meanwhile, fail = "The specified queue does not exist.", { bothWays = true } = {}) {
    const onUpdate = ({ phase }) => (bothWays || phase === "forward" ? { fail, calls: [] } : undefined);
    const physicalId = deleteQueue("jobs").parameters.queueUrl;
    const spec = (DelaySeconds) => ({
      resources: { Jobs: aws("SQS::Queue", { DelaySeconds }, { physicalId, onUpdate }) },
    });
    return scenarioOf((world) => {
      world.ago(days(30));
      const stack = createStack(world, "app", spec(1));
      world.ago(days(2));
      meanwhile((call, by = person("dana"), ...rest) => world.trail.record(call, by, ...rest), world);
      world.ago(minutes(60));
      updateStack(world, stack, spec(2), {});
    });
  }

  it("finds a deletion that CloudTrail did not index by resource", async () => {
    const found = await incident(brokenUpdate((record) => record(deleteQueue("jobs"))));
    expect(found.only("blocker").actor).toMatch(/dana$/);
  });

  it("lets a deletion explain a reason that says nothing", async () => {
    const found = await incident(
      brokenUpdate((record) => record(deleteQueue("jobs")), "Something odd happened"),
    );
    expect(found.only("blocker")).toMatchObject({
      cause: "resource-missing",
      actor: expect.stringMatching(/dana$/),
    });
  });

  it.each([
    ["another queue's deletion", (record) => record(deleteQueue("jobs-old"))],
    ["a deletion that was denied", (record) => record({ ...deleteQueue("jobs"), code: "AccessDenied" })],
    ["another kind of call", (record) => record({ ...deleteQueue("jobs"), name: "PurgeQueue" })],
    [
      "an earlier namesake's deletion",
      (record, world) => record(deleteQueue("jobs"), person("dana"), world.region, world.now() - days(40)),
    ],
  ])("does not blame %s", async (_, meanwhile) => {
    const found = await incident(brokenUpdate(meanwhile));
    expect(found.only("blocker").actor).toBeNull();
    expect(found.gaps).toEqual([]);
  });

  it("suspects a change by hand only when the way back failed too", async () => {
    const call = deleteQueue("jobs");
    const resources = [{ type: "AWS::SQS::Queue", name: call.parameters.queueUrl }];
    const change = (record) => record({ ...call, name: "SetQueueAttributes", resources });
    const invalid = "Invalid value for the parameter DelaySeconds.";
    expect((await incident(brokenUpdate(change, invalid))).only("blocker").summary).toMatch(
      /dana changed .*does not prove it/,
    );
    expect(
      (await incident(brokenUpdate(change, invalid, { bothWays: false }))).only("trigger").actor,
    ).toBeNull();
  });

  it("finds who grew a database that the template cannot shrink", async () => {
    expect((await incident("resized-by-hand")).only("blocker").summary).toMatch(/Developer\/\w+ changed/);
  });

  it("finds who deleted something that the resource only refers to", async () => {
    const groupId = "sg-0123456789abcdef0";
    const found = await incident(
      scenarioOf((world) => {
        world.ago(days(2));
        world.trail.record(
          { service: "ec2", name: "DeleteSecurityGroup", parameters: { groupId } },
          person("lee"),
        );
        world.ago(minutes(60));
        const onCreate = () => ({ fail: `The security group '${groupId}' does not exist` });
        createStack(world, "app", { resources: { Host: aws("EC2::Instance", {}, { onCreate }) } });
      }),
    );
    expect(found.only("trigger").actor).toMatch(/lee$/);
  });
});

describe("who started an operation", () => {
  it("does not take another stack's delete, a refused one or a repeat for the caller", async () => {
    const prepare = ({ world }) => {
      const real = world.trail.records.find(({ name }) => name === "DeleteStack");
      const decoy = (changes, offset) =>
        world.trail.record({ ...real, ...changes }, person("sam"), real.region, real.time + offset);
      decoy({ parameters: { stackName: "eksctl-dev-cluster-2" }, resources: [] }, 0);
      decoy({ code: "AccessDenied" }, 0);
      decoy({}, seconds(3));
    };
    expect((await incident("deleted-while-creating", { prepare })).only("trigger").actor).toMatch(
      /AccountJanitor/,
    );
  });

  it("names who cancelled an update", async () => {
    const { world, again } = await incident("slow-update");
    cancelUpdateStack(world, world.stack("website"), { actor: person("lee") });
    await world.settled();
    expect((await again()).only("trigger")).toMatchObject({
      cause: "interrupted",
      actor: expect.stringMatching(/lee$/),
    });
  });

  it("names each attempt's caller, but does not blame the caller for a blocker", async () => {
    expect((await incident("misspelt-skip")).attempts.map(({ actor }) => actor.split("/").at(-1))).toEqual([
      "build-4127",
      "lee",
    ]);
    expect((await incident("shared-bucket")).findings.map(({ actor }) => actor)).toEqual([null, null]);
  });
});
