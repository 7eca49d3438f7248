import type { EC2Client, Filter, NetworkInterface } from "@aws-sdk/client-ec2";
import type { ProbeSubject } from "../../evidence/observations.ts";
import { offerToDeleteInterfaces } from "../cleanups/delete-interfaces.ts";
import { type Calls, type Listing, present } from "./calls.ts";
import { isLambdaInterface } from "./interface-owner.ts";
import { interfaceSuspects, type Suspect, stackTag, withStacks } from "./network-holders.ts";
import { type Probe, undeleted } from "./probe.ts";
import { counted } from "./wording.ts";

const MAX_PAGES = 3;
const MaxResults = 1000;
const MOST_HOLDERS = 50;
const ATTACHMENT = "AWS::EC2::VPCGatewayAttachment";

interface Place {
  ec2: EC2Client;
  calls: Calls;
  id: string;
}

const filterFor = (id: string): string => (id.startsWith("sg-") ? "group-id" : `${id.split("-")[0]}-id`);
const only = (Name: string, id: string): Filter[] => [{ Name, Values: [id] }];

function targetOf(subject: ProbeSubject): string | null {
  const vpc = {
    ...subject,
    physicalId: subject.refs.VpcId?.[0] ?? subject.physicalId?.split("|")[1] ?? null,
  };
  return (
    undeleted(subject, "AWS::EC2::SecurityGroup", "in-use", /^sg-\w+$/) ??
    undeleted(subject, "AWS::EC2::Subnet", "in-use", /^subnet-\w+$/) ??
    undeleted(subject, "AWS::EC2::VPC", "in-use", /^vpc-\w+$/) ??
    (subject.refs.VpnGatewayId ? null : undeleted(vpc, ATTACHMENT, "in-use", /^vpc-\w+$/))
  );
}

async function interfacesIn({ ec2, calls, id }: Place): Promise<Listing<NetworkInterface>> {
  const { DescribeNetworkInterfacesCommand } = await import("@aws-sdk/client-ec2");
  return calls.list("ec2:DescribeNetworkInterfaces", MAX_PAGES, async (NextToken, options) => {
    const input = { Filters: only(filterFor(id), id), MaxResults, NextToken };
    const page = await ec2.send(new DescribeNetworkInterfacesCommand(input), options);
    return [present(page.NetworkInterfaces), page.NextToken];
  });
}

async function groupsBy({ ec2, calls, id }: Place, filter: string, how: string): Promise<Listing<Suspect>> {
  const { DescribeSecurityGroupsCommand } = await import("@aws-sdk/client-ec2");
  return calls.list("ec2:DescribeSecurityGroups", MAX_PAGES, async (NextToken, options) => {
    const page = await ec2.send(
      new DescribeSecurityGroupsCommand({ Filters: only(filter, id), MaxResults, NextToken }),
      options,
    );
    // A group's rule about itself does not hold it, nor does the default group hold its VPC.
    const others = present(page.SecurityGroups).filter(
      ({ GroupId, GroupName }) => GroupId !== id && (filter !== "vpc-id" || GroupName !== "default"),
    );
    const suspects = others.map(({ GroupId = "", GroupName, Tags }) => ({
      id: GroupId,
      what: `${how}security group ${GroupName}`,
      stack: stackTag(Tags),
      drains: false,
      physicalId: GroupId,
    }));
    return [suspects, page.NextToken];
  });
}

async function subnetsIn({ ec2, calls, id }: Place): Promise<Listing<Suspect>> {
  const { DescribeSubnetsCommand } = await import("@aws-sdk/client-ec2");
  return calls.list("ec2:DescribeSubnets", MAX_PAGES, async (NextToken, options) => {
    const page = await ec2.send(
      new DescribeSubnetsCommand({ Filters: only("vpc-id", id), MaxResults, NextToken }),
      options,
    );
    const suspects = present(page.Subnets).map(({ SubnetId = "", CidrBlock, Tags }) => ({
      id: SubnetId,
      what: `subnet ${CidrBlock ?? ""}`.trim(),
      stack: stackTag(Tags),
      drains: false,
      physicalId: SubnetId,
    }));
    return [suspects, page.NextToken];
  });
}

/** What holds it besides network interfaces. */
function otherHolders(place: Place, type: string): Promise<Listing<Suspect>>[] {
  if (type === "AWS::EC2::VPC") return [subnetsIn(place), groupsBy(place, "vpc-id", "")];
  if (type !== "AWS::EC2::SecurityGroup") return [];
  return [
    groupsBy(place, "ip-permission.group-id", "an inbound rule of "),
    groupsBy(place, "egress.ip-permission.group-id", "an outbound rule of "),
  ];
}

export const network: Probe = {
  id: "network",
  actions: [
    "ec2:DescribeNetworkInterfaces",
    "ec2:DescribeSecurityGroups",
    "ec2:DescribeSubnets",
    "lambda:ListFunctions",
    "cloudformation:DescribeStackResources",
  ],
  target: targetOf,
  byHand: (id) => [
    ["ec2", "describe-network-interfaces", "--filters", `Name=${filterFor(id)},Values=${id}`],
    ...(id.startsWith("sg-") ? ["ip-permission", "egress.ip-permission"] : []).map((rules) => [
      "ec2",
      "describe-security-groups",
      "--filters",
      `Name=${rules}.group-id,Values=${id}`,
    ]),
  ],
  async look(id, { type, resource }, calls) {
    const { EC2Client } = await import("@aws-sdk/client-ec2");
    const place = { ec2: new EC2Client(calls.connection.configFor("ec2")), calls, id };
    const [listed, ...others] = await Promise.all([
      interfacesIn(place),
      ...otherHolders(place, type).map((listing) => calls.optional(listing)),
    ]);
    const whole = listed.whole && others.every((listing) => listing?.whole);
    const isGateway = type === ATTACHMENT;
    const enis = listed.items.filter((eni) => !isGateway || eni.Association?.PublicIp);
    const addresses = new Map(enis.map((eni) => [eni.NetworkInterfaceId, eni.Association?.PublicIp]));
    const suspects = [
      ...(await interfaceSuspects(calls, enis, resource.stack)).map((suspect) =>
        isGateway ? { ...suspect, what: `${addresses.get(suspect.id)}, mapped to ${suspect.what}` } : suspect,
      ),
      ...others.flatMap((listing) => listing?.items ?? []),
    ];

    if (suspects.length === 0) {
      if (!whole) return { state: "info", headline: `Nothing that could be read holds ${id}.` };
      if (type === "AWS::EC2::VPC") {
        const unread =
          "A gateway, endpoint, peering connection, route table or network ACL can still hold it.";
        return {
          state: "info",
          headline: `No interface, subnet or group is left in ${id}.`,
          facts: [unread],
        };
      }
      const headline = isGateway
        ? `No public address is mapped in ${id} now.`
        : `Nothing was found to hold ${id} now.`;
      return { state: "clear", headline };
    }

    // Those that stay come first, so that cutting the list cannot make it look as if all will drain.
    const shown = suspects.sort((a, b) => Number(a.drains) - Number(b.drains)).slice(0, MOST_HOLDERS);
    const holders = await withStacks(
      calls,
      shown.map((suspect) => ({ ...suspect, drains: suspect.drains && whole })),
    );
    const detached = enis.filter(
      (eni) => isLambdaInterface(eni) && eni.Status === "available" && !eni.Attachment,
    );
    const removable = holders.filter((holder) =>
      detached.some((eni) => eni.NetworkInterfaceId === holder.id),
    );
    const count = isGateway
      ? `${counted(suspects.length, "public address", whole, "public addresses")} would lose the internet`
      : `held by ${counted(suspects.length, "thing", whole)}`;
    return {
      state: "held",
      headline: isGateway
        ? `In ${id}, ${count} with the gateway.`
        : `${id} is ${suspects.length === 1 && whole ? `held by ${holders[0]?.what}` : count}.`,
      holders,
      cleanups:
        removable.length > 0 && !id.startsWith("vpc-")
          ? [offerToDeleteInterfaces(id, removable, suspects.length - removable.length)]
          : [],
    };
  },
};
