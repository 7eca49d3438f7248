import {
  aws,
  bucketNotEmpty,
  createStack,
  days,
  deleteStack,
  fails,
  groupInUse,
  hours,
  minutes,
  obstacle,
  ref,
  role,
  type Scenario,
  subnetInUse,
} from "./kit.ts";

const accessLogs = obstacle("reports");

export const rollbackFailed: Scenario = {
  id: "rollback-failed",
  title: "A first deployment could not roll back",
  story:
    "A queue had a bad setting. By then logs had reached the new bucket, so the rollback could not delete it.",
  stackName: "reports",
  build(world) {
    world.ago(minutes(40));
    createStack(world, "reports", {
      resources: {
        AccessLogs: aws("S3::Bucket", undefined, {
          physicalId: "reports-accesslogs-7h2kq9",
          onDelete: accessLogs.fails(bucketNotEmpty("reports-accesslogs-7h2kq9")),
        }),
        WorkerRole: role("lambda"),
        Requests: aws(
          "SQS::Queue",
          { VisibilityTimeout: 90000 },
          {
            dependsOn: ["AccessLogs", "WorkerRole"],
            onCreate: fails({
              service: "sqs",
              name: "CreateQueue",
              code: "InvalidAttributeValue",
              message: "Invalid value for the parameter VisibilityTimeout.",
              handlerCode: "InvalidRequest",
            }),
          },
        ),
      },
    });
  },
  fix: accessLogs.clear,
};

const GROUP = "sg-0a7d41c9e6b3f2850";
const SUBNET = "subnet-03b9e5f72c1d8a464";
const strayInstance = obstacle("staging-network");

export const deleteInWaves: Scenario = {
  id: "delete-in-waves",
  title: "The delete fails in waves",
  story:
    "An instance started by hand holds a security group. Get past that, and the subnet behind it fails, and then the VPC.",
  stackName: "staging-network",
  build(world) {
    const vpcId = "vpc-06a2d8f13e7c4b959";
    const vpcInUse = {
      ...subnetInUse(vpcId),
      name: "DeleteVpc",
      parameters: { vpcId },
      message: `The vpc '${vpcId}' has dependencies and cannot be deleted.`,
    };
    world.ago(days(75));
    const stack = createStack(world, "staging-network", {
      format: "yaml",
      resources: {
        Vpc: aws(
          "EC2::VPC",
          { CidrBlock: "10.8.0.0/16" },
          { physicalId: vpcId, onDelete: strayInstance.fails(vpcInUse, 900) },
        ),
        AppSubnet: aws(
          "EC2::Subnet",
          { VpcId: ref("Vpc"), CidrBlock: "10.8.1.0/24" },
          { physicalId: SUBNET, onDelete: strayInstance.fails(subnetInUse(SUBNET), 900) },
        ),
        AppGroup: aws(
          "EC2::SecurityGroup",
          { VpcId: ref("Vpc"), GroupDescription: "Application" },
          {
            physicalId: GROUP,
            dependsOn: ["AppSubnet"],
            onDelete: strayInstance.fails(groupInUse(GROUP), 900),
          },
        ),
        FlowLogs: aws("Logs::LogGroup", { RetentionInDays: 14 }),
      },
    });
    world.ago(minutes(58));
    deleteStack(world, stack);
  },
  fix: strayInstance.clear,
};

export const terminationProtection: Scenario = {
  id: "termination-protection",
  title: "Termination protection is on",
  story:
    "A delete stopped at the ledger's bucket. Somebody noticed, and protected what is left of the stack.",
  stackName: "ledger",
  build(world) {
    world.ago(days(80));
    const stack = createStack(world, "ledger", {
      resources: {
        Entries: aws("DynamoDB::Table", { BillingMode: "PAY_PER_REQUEST" }),
        Statements: aws(
          "S3::Bucket",
          { BucketName: "ledger-statements" },
          {
            physicalId: "ledger-statements",
            dependsOn: ["Entries"],
            onDelete: fails(bucketNotEmpty("ledger-statements")),
          },
        ),
        Alerts: aws("SNS::Topic"),
      },
    });
    world.ago(hours(3));
    deleteStack(world, stack);
    stack.terminationProtection = true;
  },
  fix(world) {
    world.stack("ledger").terminationProtection = false;
  },
};
