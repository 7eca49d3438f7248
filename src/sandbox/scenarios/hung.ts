import type { Resource } from "../model/stack.ts";
import type { World } from "../model/world.ts";
import { ecsServices } from "../services/ecs.ts";
import {
  ACCOUNT,
  aws,
  type Behaviour,
  createStack,
  days,
  deleteStack,
  getAtt,
  minutes,
  nested,
  ref,
  role,
  type Scenario,
  type StackSpec,
  updateStack,
} from "./kit.ts";

function hangs(timeoutSeconds: number, timeoutReason: string, note?: string): Behaviour {
  return () => ({ note, pending: { timeoutSeconds, timeoutReason } });
}

function release(world: World, resource: Resource): void {
  if (world.pending.has(resource)) world.finishPending(resource);
}

function site(PriceClass: string, onUpdate?: Behaviour): StackSpec {
  const Distribution = aws(
    "CloudFront::Distribution",
    { DistributionConfig: { PriceClass } },
    { physicalId: "E2QK7X4M9TB1ZD", onUpdate },
  );
  return { resources: { Pages: aws("S3::Bucket"), Distribution } };
}

export const slowUpdate: Scenario = {
  id: "slow-update",
  title: "Slow, not hung",
  story:
    "A CloudFront distribution has been updating for six minutes, which is normal for its type. The update can be cancelled.",
  stackName: "website",
  build(world) {
    world.ago(days(28));
    const stack = createStack(world, "website", site("PriceClass_100"));
    world.ago(minutes(6));
    updateStack(
      world,
      stack,
      site("PriceClass_All", hangs(7200, "Resource timed out waiting for completion")),
    );
  },
  fix: (world) => release(world, world.resource("website", "Distribution")),
};

export const hungEcsService: Scenario = {
  id: "hung-ecs-service",
  title: "An ECS service never becomes stable",
  story:
    "The new tasks of a service in a nested stack keep failing. CloudFormation has waited 80 minutes, and will wait three hours.",
  stackName: "storefront",
  build(world) {
    const physicalId = `arn:aws:ecs:${world.region}:${ACCOUNT}:service/production/storefront`;
    const app = (revision: number, onUpdate?: Behaviour): StackSpec => {
      const properties = { Cluster: "production", TaskDefinition: `storefront:${revision}`, DesiredCount: 4 };
      return {
        resources: {
          App: nested({ resources: { Service: aws("ECS::Service", properties, { physicalId, onUpdate }) } }),
        },
      };
    };
    world.ago(days(36));
    const stack = createStack(world, "storefront", app(52));
    world.ago(minutes(80));
    const failures = [4, 23, 41, 60, 77].map((minute) => world.now() + minutes(minute));
    world.state(ecsServices).set("storefront", {
      desired: 4,
      running: 0,
      events: failures
        .toReversed()
        .map((at) => ({ at, message: "(service storefront) has started 1 tasks." })),
      stopped: failures.map((at) => ({
        at,
        stopCode: "EssentialContainerExited",
        reason: "Essential container in task exited",
        exitCode: 1,
      })),
    });
    updateStack(world, stack, app(53, hangs(3 * 3600, `Service ${physicalId} did not stabilize.`)));
  },
  fix: (world) => release(world, world.resource("storefront", "App/Service")),
};

export const hungWaitCondition: Scenario = {
  id: "hung-wait-condition",
  title: "A wait condition gets no signal",
  story:
    "An instance's start-up script never reported back. The template allows two hours, and 50 minutes have passed.",
  stackName: "bastion",
  build(world) {
    const onCreate = hangs(7200, "WaitCondition timed out. Received 0 conditions when expecting 1");
    world.ago(minutes(50));
    createStack(world, "bastion", {
      format: "yaml",
      resources: {
        Handle: aws("CloudFormation::WaitConditionHandle"),
        Host: aws("EC2::Instance", { InstanceType: "t4g.nano" }, { dependsOn: ["Handle"] }),
        Ready: aws(
          "CloudFormation::WaitCondition",
          { Handle: ref("Handle"), Timeout: "7200" },
          { dependsOn: ["Host"], onCreate },
        ),
      },
    });
  },
  fix: (world) => release(world, world.resource("bastion", "Ready")),
};

export const hungDelay: Scenario = {
  id: "hung-delay",
  title: "The delay that was added for IAM hangs the delete",
  story:
    "A Custom::Delay gave IAM time to catch up. Its function does not answer Delete requests, so each attempt waits a full hour.",
  stackName: "batch-cluster",
  build(world) {
    const reason = `CloudFormation did not receive a response from your Custom Resource. Please check your logs for requestId [${world.random.uuid()}]. If you are using the Python cfn-response module, you may need to update your Lambda function code so that CloudFormation can attach the updated version.`;
    world.ago(days(12));
    const stack = createStack(world, "batch-cluster", {
      format: "yaml",
      resources: {
        EcsRole: aws("IAM::ServiceLinkedRole", { AWSServiceName: "ecs.amazonaws.com" }),
        DelayRole: role("lambda"),
        DelayFunction: aws("Lambda::Function", { Role: getAtt("DelayRole") }),
        Delay: {
          type: "Custom::Delay",
          properties: { ServiceToken: getAtt("DelayFunction"), Seconds: 20 },
          dependsOn: ["EcsRole"],
          onDelete: hangs(3600, reason),
        },
        Cluster: aws("ECS::Cluster", undefined, { dependsOn: ["Delay"] }),
      },
    });
    world.ago(minutes(35));
    deleteStack(world, stack);
  },
  fix: (world) => release(world, world.resource("batch-cluster", "Delay")),
};

export const lambdaInterfaces: Scenario = {
  id: "lambda-interfaces",
  title: "Lambda's network interfaces are draining",
  story:
    "A function in a VPC has been deleting for twelve minutes. Its interfaces go by themselves, so the right move is to wait.",
  stackName: "vpc-worker",
  build(world) {
    const note =
      "CloudFormation is waiting for NetworkInterfaces associated with the Lambda Function to be cleaned up.";
    const VpcConfig = { SecurityGroupIds: [ref("WorkerGroup")] };
    world.ago(days(22));
    const stack = createStack(world, "vpc-worker", {
      resources: {
        WorkerRole: role("lambda"),
        WorkerGroup: aws("EC2::SecurityGroup", { GroupDescription: "Worker" }),
        Worker: aws(
          "Lambda::Function",
          { Role: getAtt("WorkerRole"), VpcConfig },
          { onDelete: hangs(7200, "Resource timed out waiting for completion", note) },
        ),
      },
    });
    world.ago(minutes(12));
    deleteStack(world, stack);
  },
  fix: (world) => release(world, world.resource("vpc-worker", "Worker")),
};
