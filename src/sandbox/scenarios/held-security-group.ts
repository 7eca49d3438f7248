import { interfaces, releaseByHand } from "../services/ec2.ts";
import { aws, createStack, days, deleteStack, getAtt, minutes, ref, role, type Scenario } from "./kit.ts";

const VPC = "vpc-0e61b7d04a9c3f285";
const SUBNETS = ["subnet-0d4a8c61f0e27b953", "subnet-08f3b2e97a5d1c640"];
const GROUP = "sg-05c9e2a7d3b8f1046";

export const heldSecurityGroup: Scenario = {
  id: "held-security-group",
  title: "Something holds the security group",
  story:
    "The function and its role went quickly. Without the role, Lambda could not delete its network interfaces, and they still hold the security group.",
  stackName: "invoices",
  build(world) {
    world.ago(days(45));
    const stack = createStack(world, "invoices", {
      resources: {
        Archive: aws("Logs::LogGroup", { RetentionInDays: 30 }),
        WorkerGroup: aws(
          "EC2::SecurityGroup",
          { VpcId: VPC, GroupDescription: "Invoice worker" },
          { physicalId: GROUP, dependsOn: ["Archive"] },
        ),
        WorkerRole: role("lambda"),
        Worker: aws(
          "Lambda::Function",
          {
            Role: getAtt("WorkerRole"),
            VpcConfig: { SubnetIds: SUBNETS, SecurityGroupIds: [ref("WorkerGroup")] },
          },
          { physicalId: "invoices-worker" },
        ),
      },
    });
    for (const subnet of SUBNETS) {
      const description = `AWS Lambda VPC ENI-invoices-worker-${world.random.uuid()}`;
      const id = `eni-0${world.random.hex(16)}`;
      world
        .state(interfaces)
        .push({ id, vpc: VPC, subnet, groups: [GROUP], description, type: "lambda", detached: true });
    }
    world.ago(minutes(70));
    deleteStack(world, stack);
  },
  fix: (world) => releaseByHand(world, GROUP),
};
