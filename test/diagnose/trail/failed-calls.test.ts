import { describe, expect, it } from "vitest";
import { SEARCH_BUDGET } from "../../../src/diagnose/trail/plan.ts";
import { logRegion } from "../../../src/diagnose/trail/services.ts";
import { createStack, days, deleteStack, minutes, person, seconds } from "../../../src/sandbox/index.ts";
import { aws, DEPLOY_ROLE } from "../../../src/sandbox/scenarios/kit.ts";
import { addNoiseAround } from "../../../src/sandbox/scenarios/noise.ts";
import { incident, scenarioOf, trailOf } from "../../incidents/incident.ts";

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
