import { CloudFormationClient, DescribeStackEventsCommand } from "@aws-sdk/client-cloudformation";
import { describe, expect, it } from "vitest";
import { assess } from "../../src/actions/assess.ts";
import { SEARCH_BUDGET } from "../../src/diagnose/trail/plan.ts";
import { logRegion } from "../../src/diagnose/trail/services.ts";
import { evidenceFromFiles } from "../../src/evidence/files/load.ts";
import {
  cancelUpdateStack,
  createStack,
  days,
  deleteStack,
  minutes,
  person,
  seconds,
  updateStack,
} from "../../src/sandbox/index.ts";
import { aws, DEPLOY_ROLE, ref } from "../../src/sandbox/scenarios/kit.ts";
import { addNoiseAround } from "../../src/sandbox/scenarios/noise.ts";
import { lookupResultOf } from "../../src/sandbox/wire/trail-record.ts";
import { incident, reading, scenarioOf, trailOf } from "../incidents/incident.ts";

const CLOUDFORMATION = "cloudformation.amazonaws.com";
const OURS = { role: "CloudFormationDeploy", name: "AWSCloudFormation", invokedBy: CLOUDFORMATION };
const THEIRS = { ...OURS, role: "OtherTeamDeploy" };
const whys = ({ gaps }) => gaps.map(({ why }) => why);

/** A create that says only "Internal Failure", while `during` writes to CloudTrail. */
function vagueCreate(
  during,
  { age = minutes(40), region, type = "DynamoDB::Table", name = { TableName: "orders" } } = {},
) {
  return scenarioOf((world) => {
    world.ago(age);
    const onCreate = () => {
      during((call, actor = OURS) => world.trail.record(call, actor), world);
      return { fail: "Internal Failure", seconds: 20, calls: [] };
    };
    createStack(
      world,
      "app",
      { resources: { Thing: aws(type, name, { onCreate }) } },
      { roleArn: DEPLOY_ROLE },
    );
  }, region);
}

const tooMany = (tableName) => ({
  service: "dynamodb",
  name: "CreateTable",
  parameters: { tableName },
  code: "LimitExceededException",
  message: "Subscriber limit exceeded: There is a limit of 2500 tables per subscriber",
});
const denied = { service: "dynamodb", name: "TagResource", code: "AccessDenied" };

describe("the error behind a vague reason", () => {
  it("joins by request id where the reason has one", async () => {
    expect(trailOf((await incident("full-bucket")).only("blocker"))).toMatch(
      /s3:DeleteBucket.*BucketNotEmpty.*matched by request id/,
    );
  });

  it("joins by resource and time otherwise, and takes the cause from the record", async () => {
    const trigger = (await incident(vagueCreate((record) => record(tooMany("orders"))))).only("trigger");
    expect(trigger).toMatchObject({ cause: "quota-exceeded", actor: null });
    expect(trailOf(trigger)).toMatch(/matched by resource and time/);
  });

  it("names the denied action of a record that names nothing, and says that the link is only probable", async () => {
    const trigger = (await incident(vagueCreate((record) => record(denied)))).only("trigger");
    expect(trigger.cause).toBe("access-denied");
    expect(trigger.summary).toMatch(/dynamodb:TagResource.*probable, not certain/);
  });

  it("finds a denial in another service", async () => {
    const message =
      "User: arn:aws:sts::111122223333:assumed-role/CloudFormationDeploy/AWSCloudFormation is not authorized to perform: kms:CreateGrant on resource: arn:aws:kms:us-east-1:111122223333:key/1111-2222";
    const found = await incident(
      vagueCreate((record) => record({ service: "kms", name: "CreateGrant", code: "AccessDenied", message })),
    );
    expect(found.only("trigger")).toMatchObject({
      cause: "access-denied",
      summary: expect.stringContaining("kms:CreateGrant"),
    });
  });

  it.each([
    ["a table with a longer name", (record) => record(tooMany("orders-old"))],
    ["another role's denial", (record) => record(denied, THEIRS)],
    ["a person's call on the same table", (record) => record(tooMany("orders"), person("sam"))],
    [
      "polling",
      (record) => record({ ...tooMany("orders"), name: "DescribeTable", code: "ResourceNotFoundException" }),
    ],
    [
      "an error that a retry got past",
      (record) => [tooMany("orders"), { ...tooMany("orders"), code: undefined }].map((call) => record(call)),
    ],
    [
      "the same error earlier",
      (_, world) => world.trail.record(tooMany("orders"), OURS, world.region, world.now() - seconds(40)),
    ],
  ])("does not blame %s", async (_, during) => {
    const trigger = (await incident(vagueCreate(during))).only("trigger");
    expect(trigger.cause).toBe("service-error");
    expect(trailOf(trigger)).toBe("");
  });

  it("looks in us-east-1 for a global service", async () => {
    const call = {
      service: "iam",
      name: "CreateRole",
      parameters: { roleName: "app-role" },
      code: "LimitExceeded",
      message: "Cannot exceed quota for RolesPerAccount: 1000",
    };
    const scenario = vagueCreate((record) => record(call), {
      region: "eu-west-1",
      type: "IAM::Role",
      name: { RoleName: "app-role" },
    });
    expect((await incident(scenario)).only("trigger").cause).toBe("quota-exceeded");
    expect(
      ["us-gov-east-1", "cn-northwest-1"].map((region) => logRegion("iam.amazonaws.com", region)),
    ).toEqual(["us-gov-west-1", "cn-north-1"]);
  });
});

it("finds the call that failed inside a silent provider, and no other function's", async () => {
  const silent = (name) =>
    scenarioOf((world) => {
      const onCreate = () => {
        world.trail.record(
          { service: "ssm", name: "PutParameter", code: "AccessDenied" },
          { role: "Seeder", name },
        );
        return {
          fail: "CloudFormation did not receive a response from your Custom Resource.",
          seconds: 3600,
        };
      };
      const properties = { ServiceToken: "arn:aws:lambda:us-east-1:111122223333:function:seed" };
      world.ago(minutes(120));
      createStack(world, "app", { resources: { Seed: { type: "Custom::Seed", properties, onCreate } } });
    });
  const trigger = (await incident(silent("seed"))).only("trigger");
  expect(trigger).toMatchObject({ cause: "custom-resource-no-response", innerCause: "access-denied" });
  expect(trailOf((await incident(silent("reseed"))).only("trigger"))).toBe("");
});

describe("a busy account", () => {
  const flood = (world, call, actor) => {
    for (let count = 0; count < 400; count++)
      world.trail.record(call, actor, world.region, world.now() + seconds(15));
  };

  it("does not bury the record, and costs about ten look-ups", async () => {
    const found = await incident(
      vagueCreate((record, world) => {
        record(denied);
        addNoiseAround(world, world.region, world.now(), 3000);
        flood(world, { service: "dynamodb", name: "DescribeTable" }, person("sam"));
      }),
    );
    expect(found.only("trigger").cause).toBe("access-denied");
    expect(found.lookups().length).toBeLessThanOrEqual(10);
    expect(found.gaps).toEqual([]);
  });

  it("says that the search was cut short when every filter drowns", async () => {
    const found = await incident(
      vagueCreate((_, world) => flood(world, { ...tooMany("other"), code: undefined }, THEIRS)),
    );
    expect(found.gaps).toMatchObject([
      { why: "cut-short", detail: expect.stringMatching(/search cut short.*Thing/) },
    ]);
  });

  it("keeps to the budget however much has failed, and never cuts ownership", async () => {
    const onDelete = () => ({ fail: "Internal Failure", calls: [] });
    const many = Array.from({ length: 30 }, (_, index) => [
      `R${index}`,
      aws(`Service${index}::Thing`, {}, { onDelete }),
    ]);
    const Attachment = aws(
      "EC2::VPCGatewayAttachment",
      { VpcId: "vpc-0aaaaaaa", InternetGatewayId: "igw-0bbbbbbb" },
      { onDelete },
    );
    const found = await incident(
      scenarioOf((world) => {
        world.ago(days(2));
        const stack = createStack(world, "app", { resources: { ...Object.fromEntries(many), Attachment } });
        world.ago(days(1));
        deleteStack(world, stack, {});
      }),
    );
    const asked = found.evidence.answers
      .filter(({ kind }) => kind === "trail")
      .map(({ query }) => query.attribute.value);
    expect(asked).toHaveLength(SEARCH_BUDGET + 1);
    expect(asked[0]).toBe("AttachInternetGateway");
    expect(whys(found)).toContain("cut-short");
  });
});

describe("what CloudTrail cannot show", () => {
  it.each([
    [minutes(3), ["not-delivered"]],
    [minutes(60), []],
    [days(100), ["expired"]],
  ])("a failure %i ms old with no record gives %j", async (age, expected) => {
    expect(whys(await incident(vagueCreate(() => {}, { age })))).toEqual(expected);
  });
});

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

describe("swallowed errors and ownership", () => {
  const ENDS = { VpcId: "vpc-0aaaaaaa", InternetGatewayId: "igw-0bbbbbbb" };
  const attach = (rest = {}) => ({
    service: "ec2",
    name: "AttachInternetGateway",
    parameters: { vpcId: ENDS.VpcId, internetGatewayId: ENDS.InternetGatewayId },
    ...rest,
  });
  const refused = { code: "Resource.AlreadyAssociated" };

  function stuckOn(type, properties, calls, more = {}, rest = {}) {
    const behaviour = {
      onCreate: () => ({ calls, seconds: 30 }),
      onDelete: () => ({ fail: "It has a dependent object", seconds: 60 }),
    };
    const Later = aws(
      "SQS::Queue",
      {},
      { dependsOn: ["Thing"], onCreate: () => ({ fail: "Invalid value", seconds: 60 }) },
    );
    return scenarioOf((world) => {
      world.ago(minutes(60));
      createStack(world, "app", {
        resources: { ...more, Thing: aws(type, properties, { ...behaviour, ...rest }), Later },
      });
    });
  }

  it.each([
    ["the attach succeeded", ENDS, [attach()], {}, "created"],
    ["the attach was refused", ENDS, [attach(refused)], {}, "adopted"],
    ["there is no record", ENDS, [], {}, "unknown"],
    [
      "another gateway's attach was refused",
      ENDS,
      [attach({ ...refused, parameters: { vpcId: ENDS.VpcId, internetGatewayId: "igw-0ccccccc" } })],
      {},
      "unknown",
    ],
    [
      "the stack made one end",
      { ...ENDS, InternetGatewayId: ref("Gateway") },
      [],
      { Gateway: aws("EC2::InternetGateway") },
      "created",
    ],
  ])("when %s", async (_, ends, calls, more, ownership) => {
    const found = await incident(stuckOn("EC2::VPCGatewayAttachment", ends, calls, more));
    expect(found.only("blocker").ownership).toBe(ownership);
    expect(found.recommended.id).toBe(ownership === "created" ? "delete" : "shield");
  });

  it("warns of a swallowed error on any type, and not of polling", async () => {
    const call = { service: "logs", name: "CreateLogGroup", parameters: { logGroupName: "/app/web" } };
    const scenario = (made) =>
      stuckOn("Logs::LogGroup", { LogGroupName: "/app/web" }, [made], {}, { physicalId: "/app/web" });
    const found = await incident(scenario({ ...call, code: "ResourceAlreadyExistsException" }));
    expect(found.only("blocker").summary).toMatch(
      /reported Thing complete although logs:CreateLogGroup failed.*older than the stack/,
    );
    expect(found.option("delete").next.warnings.join()).toMatch(/older than the stack/);
    expect((await incident(scenario({ ...call, code: "ThrottlingException" }))).cautions).toEqual([]);
  });
});

describe("records that came in a file", () => {
  async function fromFiles(scenario, edit = (text) => text) {
    const live = await incident(scenario, { quick: true });
    const context = { now: live.evidence.collectedAt, target: live.evidence.target, stack: null };
    const client = new CloudFormationClient(live.sandbox.clientConfig);
    const stacks = await Promise.all(
      Object.keys(live.evidence.stacks).map(async (StackName) => {
        const { StackEvents } = await client.send(new DescribeStackEventsCommand({ StackName }));
        return { name: StackName, text: JSON.stringify({ StackEvents }) };
      }),
    );
    const trail = {
      name: "trail.json",
      text: edit(JSON.stringify({ Events: live.world.trail.records.map(lookupResultOf) })),
    };
    return reading(assess(evidenceFromFiles([...stacks, trail], context)));
  }

  it("show the same as a search", async () => {
    expect((await fromFiles("adopted-gateway")).only("blocker").ownership).toBe("adopted");
    expect((await fromFiles("deleted-by-hand")).only("blocker").actor).toMatch(/dana$/);
    expect((await fromFiles("internal-failure")).only("trigger").cause).toBe("access-denied");
  });

  it("are not believed when they are from another region", async () => {
    const found = await fromFiles("deleted-by-hand", (text) => text.replaceAll("us-east-1", "eu-west-1"));
    expect(found.only("blocker").actor).toBeNull();
    expect(found.gaps.find(({ detail }) => detail.includes("who deleted")).commands[0]).toContain(
      "lookup-events",
    );
  });
});
