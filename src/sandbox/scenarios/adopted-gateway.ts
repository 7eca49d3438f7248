import type { World } from "../model/world.ts";
import { interfaces } from "../services/ec2.ts";
import {
  aws,
  createStack,
  days,
  fails,
  minutes,
  nested,
  type ResourceSpec,
  ref,
  type Scenario,
  type StackSpec,
} from "./kit.ts";

const VPC = "vpc-0c4f1a7be2d95a306";
const GATEWAY = "igw-07d3e9a41b6c2f58e";
const VPN_GATEWAY = "vgw-0b82c5d17e4a9f306";

function mapProductionAddresses(world: World): void {
  if (world.state(interfaces).some(({ vpc }) => vpc === VPC)) return;
  const place = { vpc: VPC, subnet: "subnet-0c1e8a4f6b2d9e375", groups: [] };
  world.state(interfaces).push(
    {
      ...place,
      id: "eni-0d6b3f9a1c8e5a274",
      publicIp: "203.0.113.17",
      description: "ELB app/production/7f3a9c1e5b2d8046",
    },
    {
      ...place,
      id: "eni-07a2e5c8f1b4d9063",
      publicIp: "203.0.113.58",
      description: "Interface for NAT Gateway nat-0e9c4a7b2d5f18630",
    },
  );
}

const internetAttachment = aws(
  "EC2::VPCGatewayAttachment",
  { VpcId: VPC, InternetGatewayId: GATEWAY },
  {
    physicalId: "edge-Gatew-1K7QZ3M8XW2TB",
    onCreate: ({ world }) => {
      mapProductionAddresses(world);
      return {
        seconds: 15,
        calls: [
          {
            service: "ec2",
            name: "AttachInternetGateway",
            parameters: { internetGatewayId: GATEWAY, vpcId: VPC },
            code: "Resource.AlreadyAssociated",
            message: `resource ${GATEWAY} is already attached to network ${VPC}`,
          },
        ],
      };
    },
    onDelete: fails(
      {
        service: "ec2",
        name: "DetachInternetGateway",
        parameters: { internetGatewayId: GATEWAY, vpcId: VPC },
        code: "DependencyViolation",
        message: `Network ${VPC} has some mapped public address(es). Please unmap those public address(es) before detaching the gateway.`,
        legacy: true,
      },
      600,
    ),
  },
);

function network(attachment: ResourceSpec): StackSpec["resources"] {
  return {
    GatewayAttachment: attachment,
    PublicRouteTable: aws("EC2::RouteTable", { VpcId: VPC }),
    DefaultRoute: aws(
      "EC2::Route",
      { RouteTableId: ref("PublicRouteTable"), DestinationCidrBlock: "0.0.0.0/0", GatewayId: GATEWAY },
      { dependsOn: ["GatewayAttachment"] },
    ),
    PublicSubnet: aws("EC2::Subnet", { VpcId: VPC, CidrBlock: "10.0.48.0/24" }),
  };
}

function brokenSibling(after: string): ResourceSpec {
  return aws(
    "CloudFormation::Stack",
    { TemplateURL: "./service.yaml" },
    { dependsOn: [after], onCreate: fails("TemplateURL must be an Amazon S3 URL.") },
  );
}

function deployNested(world: World, stackName: string, age: number): void {
  world.ago(age);
  createStack(world, stackName, {
    description: "Public edge for the checkout service",
    format: "yaml",
    resources: {
      Network: nested({ format: "yaml", resources: network(internetAttachment) }),
      Service: brokenSibling("Network"),
    },
  });
}

export const adoptedGateway: Scenario = {
  id: "adopted-gateway",
  title: "The rollback wants to detach production's gateway",
  story:
    "A nested stack declared an attachment that already existed, and CloudFormation took it for its own. A sibling failed, and the rollback now tries to take the production VPC off the internet.",
  stackName: "edge",
  build: (world) => deployNested(world, "edge", minutes(47)),
};

export const adoptedGatewayDenied: Scenario = {
  id: "adopted-gateway-denied",
  title: "The same gateway, without access to CloudTrail",
  story:
    "The adopted gateway, in a region where you may not read CloudTrail, so nothing can prove who made the attachment.",
  stackName: "edge-eu",
  region: "eu-west-1",
  build(world) {
    deployNested(world, "edge-eu", minutes(52));
    world.identities.deny("cloudtrail:LookupEvents", "eu-west-1");
  },
};

export const adoptedGatewayExpired: Scenario = {
  id: "adopted-gateway-expired",
  title: "The same gateway, four months later",
  story: "The adopted gateway, left stuck for longer than the 90 days that CloudTrail keeps.",
  stackName: "edge-legacy",
  build: (world) => deployNested(world, "edge-legacy", days(120)),
};

export const adoptedGatewayFlat: Scenario = {
  id: "adopted-gateway-flat",
  title: "The same gateway, with no nested stack",
  story:
    "The adopted attachment sits in the root, which is ROLLBACK_FAILED. AWS accepts no retain list there, so the only way out tries the detach once more.",
  stackName: "edge-flat",
  build(world) {
    world.ago(minutes(75));
    createStack(world, "edge-flat", {
      resources: { ...network(internetAttachment), Service: brokenSibling("DefaultRoute") },
    });
  },
};

export const adoptedVpnGateway: Scenario = {
  id: "adopted-vpn-gateway",
  title: "The rollback wants to detach the office VPN",
  story:
    "A nested stack declared an attachment for a VPN gateway that was attached already, and the rollback tries to undo it.",
  stackName: "office-link",
  build(world) {
    const parameters = { vpnGatewayId: VPN_GATEWAY, vpcId: VPC };
    const message = `resource ${VPN_GATEWAY} is already attached to network ${VPC}`;
    const attach = {
      service: "ec2",
      name: "AttachVpnGateway",
      parameters,
      code: "Resource.AlreadyAssociated",
      message,
    };
    const VpnAttachment = aws(
      "EC2::VPCGatewayAttachment",
      { VpcId: VPC, VpnGatewayId: VPN_GATEWAY },
      {
        onCreate: () => ({ calls: [attach] }),
        onDelete: fails({
          service: "ec2",
          name: "DetachVpnGateway",
          parameters,
          code: "IncorrectState",
          message: `The vpnGateway ${VPN_GATEWAY} is in use and cannot be detached.`,
          legacy: true,
        }),
      },
    );
    world.ago(minutes(95));
    createStack(world, "office-link", {
      resources: {
        Vpn: nested({ resources: { VpnAttachment, OfficeRoutes: aws("EC2::RouteTable", { VpcId: VPC }) } }),
        Service: brokenSibling("Vpn"),
      },
    });
  },
};
