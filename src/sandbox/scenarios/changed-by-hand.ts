import type { World } from "../model/world.ts";
import {
  aws,
  type Behaviour,
  continueUpdateRollback,
  createStack,
  DEPLOY_ROLE,
  days,
  hours,
  minutes,
  nested,
  person,
  ref,
  role,
  type Scenario,
  type StackSpec,
  updateStack,
} from "./kit.ts";

const updateGroup: Behaviour = ({ resource: { exists, physicalId } }) =>
  exists
    ? undefined
    : {
        fail: {
          service: "autoscaling",
          name: "UpdateAutoScalingGroup",
          parameters: { autoScalingGroupName: physicalId },
          code: "ValidationError",
          message: `AutoScalingGroup name not found - AutoScalingGroup '${physicalId}' not found`,
          handlerCode: "NotFound",
        },
      };

function platform(maxSize: number): StackSpec {
  const workers = {
    resources: {
      WorkerRole: role("ec2"),
      LaunchTemplate: aws("EC2::LaunchTemplate", { LaunchTemplateData: { InstanceType: "m7g.large" } }),
      WorkerGroup: aws(
        "AutoScaling::AutoScalingGroup",
        {
          MinSize: "2",
          MaxSize: String(maxSize),
          LaunchTemplate: { LaunchTemplateId: ref("LaunchTemplate") },
        },
        { onUpdate: updateGroup },
      ),
    },
  };
  return {
    resources: {
      Orders: aws("DynamoDB::Table", { BillingMode: "PAY_PER_REQUEST" }),
      Compute: nested({ resources: { Jobs: aws("SQS::Queue"), Workers: nested(workers) } }),
    },
  };
}

const GROUP = "Compute/Workers/WorkerGroup";

function loseGroupThenUpdate(world: World, stackName: string, age: number): void {
  world.ago(days(41));
  const stack = createStack(world, stackName, platform(4), { roleArn: DEPLOY_ROLE });
  world.ago(days(3) + hours(5));
  world.removeByHand(world.resource(stackName, GROUP), { by: person("dana") });
  world.ago(age);
  updateStack(world, stack, platform(8));
}

export const deletedByHand: Scenario = {
  id: "deleted-by-hand",
  title: "Someone deleted a group by hand, two stacks deep",
  story:
    "An Auto Scaling group was deleted in the console three days ago. Today's update failed on it, and so did the rollback.",
  stackName: "platform",
  build: (world) => loseGroupThenUpdate(world, "platform", minutes(34)),
  fix: (world) => world.restoreByHand(world.resource("platform", GROUP)),
};

export const misspeltSkip: Scenario = {
  id: "misspelt-skip",
  title: "An earlier skip was spelt wrongly",
  story:
    "A colleague tried to skip the missing group, using the child's logical id as the prefix. The newest event is only that refusal.",
  stackName: "batch",
  build(world) {
    loseGroupThenUpdate(world, "batch", hours(2));
    world.ago(minutes(50));
    continueUpdateRollback(world, world.stack("batch"), {
      actor: person("lee"),
      skip: ["Workers.WorkerGroup"],
    });
  },
  fix: (world) => world.restoreByHand(world.resource("batch", GROUP)),
};

const ROUTE_TABLE = "rtb-05e8b1c94d7a2f630";
const ROUTE = { routeTableId: ROUTE_TABLE, destinationCidrBlock: "0.0.0.0/0" };

const replaceRoute: Behaviour = ({ resource }) =>
  resource.exists
    ? undefined
    : {
        fail: {
          service: "ec2",
          name: "ReplaceRoute",
          parameters: ROUTE,
          code: "InvalidParameterValue",
          message: "There is no route defined for '0.0.0.0/0' in the route table. Use CreateRoute instead.",
          legacy: true,
        },
      };

function routing(NatGatewayId: string): StackSpec {
  return {
    format: "yaml",
    resources: {
      PrivateRoutes: aws("EC2::RouteTable", { VpcId: "vpc-0e19d6a3c8b5f7402" }, { physicalId: ROUTE_TABLE }),
      EgressRoute: aws(
        "EC2::Route",
        { RouteTableId: ref("PrivateRoutes"), DestinationCidrBlock: "0.0.0.0/0", NatGatewayId },
        { physicalId: `${ROUTE_TABLE}|0.0.0.0/0`, onUpdate: replaceRoute },
      ),
    },
  };
}

export const routeDeletedByHand: Scenario = {
  id: "route-deleted-by-hand",
  title: "Someone deleted a route by hand",
  story:
    "A default route was removed during an earlier incident. Pointing it at a new NAT gateway failed, and so did pointing it back.",
  stackName: "egress",
  build(world) {
    world.ago(days(60));
    const stack = createStack(world, "egress", routing("nat-01f6c3a8e5d92b740"));
    world.ago(days(9));
    const resources = [{ type: "AWS::EC2::RouteTable", name: ROUTE_TABLE }];
    const call = { service: "ec2", name: "DeleteRoute", parameters: ROUTE, resources };
    world.removeByHand(world.resource("egress", "EgressRoute"), { by: person("lee"), call });
    world.ago(minutes(65));
    updateStack(world, stack, routing("nat-0d27b94e1a6c8f355"));
  },
  fix: (world) => world.restoreByHand(world.resource("egress", "EgressRoute")),
};

const shrinkStorage: Behaviour = ({ resource: { drift, physicalId } }) =>
  drift.AllocatedStorage
    ? {
        fail: {
          service: "rds",
          name: "ModifyDBInstance",
          parameters: { dBInstanceIdentifier: physicalId },
          code: "InvalidParameterCombination",
          message:
            "Invalid storage size for engine name postgres and storage type gp3: allocated storage cannot be decreased",
          handlerCode: "InvalidRequest",
        },
      }
    : undefined;

function warehouse(AllocatedStorage: string): StackSpec {
  return {
    resources: {
      Database: aws("RDS::DBInstance", { Engine: "postgres", AllocatedStorage }, { onUpdate: shrinkStorage }),
    },
  };
}

export const resizedByHand: Scenario = {
  id: "resized-by-hand",
  title: "Someone grew a database by hand",
  story:
    "The disk was raised to 500 GiB during an outage. The update asks for 200 and its rollback for 100, and storage never shrinks.",
  stackName: "warehouse",
  build(world) {
    world.ago(days(82));
    const stack = createStack(world, "warehouse", warehouse("100"));
    world.ago(days(5));
    world.changeByHand(
      world.resource("warehouse", "Database"),
      { AllocatedStorage: "500" },
      { by: person("dana") },
    );
    world.ago(minutes(43));
    updateStack(world, stack, warehouse("200"));
  },
};
