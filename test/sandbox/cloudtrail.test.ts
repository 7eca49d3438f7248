import { CloudTrail } from "@aws-sdk/client-cloudtrail";
import { describe, expect, it } from "vitest";
import { minutes, person } from "../../src/sandbox/index.ts";
import { connect } from "./connect.ts";

const by = (AttributeKey, AttributeValue) => ({ LookupAttributes: [{ AttributeKey, AttributeValue }] });
const recordsOf = ({ Events }) => Events.map(({ CloudTrailEvent }) => JSON.parse(CloudTrailEvent));

describe("LookupEvents", () => {
  it("shows the error that CloudFormation swallowed", async () => {
    const { trail } = await connect("adopted-gateway");
    expect(recordsOf(await trail.lookupEvents(by("EventName", "AttachInternetGateway")))).toMatchObject([
      {
        errorCode: "Client.Resource.AlreadyAssociated",
        userIdentity: { invokedBy: "cloudformation.amazonaws.com" },
      },
    ]);
  });

  it("shares a request id with the status reason", async () => {
    const { trail, world } = await connect("adopted-gateway");
    const [{ requestID }] = recordsOf(await trail.lookupEvents(by("EventName", "DetachInternetGateway")));
    expect(world.resource("edge", "Network/GatewayAttachment").latest.reason).toContain(
      `Request ID: ${requestID};`,
    );
  });

  it("finds successful calls by resource name, and not failed ones", async () => {
    const { trail, world } = await connect("deleted-by-hand");
    const { physicalId } = world.resource("platform", "Compute/Workers/WorkerGroup");
    const { Events } = await trail.lookupEvents(by("ResourceName", physicalId));
    expect(Events.map(({ EventName, Username }) => [EventName, Username])).toEqual([
      ["DeleteAutoScalingGroup", "dana"],
      ["CreateAutoScalingGroup", "AWSCloudFormation"],
    ]);
  });

  it("forgets after 90 days", async () => {
    const { trail } = await connect("adopted-gateway-expired");
    expect((await trail.lookupEvents({})).Events).toEqual([]);
  });

  it("holds a record back until it is delivered", async () => {
    const { trail, world } = await connect("old-failures");
    world.trail.record({ service: "ec2", name: "DeleteVpc" }, person("kim"));
    expect((await trail.lookupEvents(by("Username", "kim"))).Events).toHaveLength(1);
    world.trail.deliveryMs = minutes(5);
    expect((await trail.lookupEvents(by("Username", "kim"))).Events).toEqual([]);
  });

  it("keeps IAM's records in us-east-1", async () => {
    const { trail, config } = await connect("role-name-taken");
    const query = by("EventSource", "iam.amazonaws.com");
    expect((await trail.lookupEvents(query)).Events).toEqual([]);
    const global = await new CloudTrail({ ...config, region: "us-east-1" }).lookupEvents(query);
    expect(recordsOf(global).map(({ errorCode }) => errorCode)).toContain("EntityAlreadyExistsException");
  });

  it("pages within an inclusive window, with a token that fits only its own query", async () => {
    const { trail } = await connect("adopted-gateway");
    const { Events } = await trail.lookupEvents({});
    const window = { StartTime: Events.at(-1).EventTime, EndTime: Events[0].EventTime, MaxResults: 3 };
    const { NextToken } = await trail.lookupEvents(window);
    expect((await trail.lookupEvents({ ...window, NextToken })).Events).toEqual(Events.slice(3, 6));
    await expect(trail.lookupEvents({ ...window, EndTime: new Date(), NextToken })).rejects.toMatchObject({
      name: "InvalidNextTokenException",
    });
  });

  it("takes one attribute only", async () => {
    const { trail } = await connect("adopted-gateway");
    const LookupAttributes = [
      ...by("EventName", "A").LookupAttributes,
      ...by("Username", "b").LookupAttributes,
    ];
    await expect(trail.lookupEvents({ LookupAttributes })).rejects.toMatchObject({
      name: "InvalidLookupAttributesException",
    });
  });

  it("throttles a burst", async () => {
    const { trail } = await connect("adopted-gateway", { lookupsPerSecond: 2 });
    const results = await Promise.allSettled(Array.from({ length: 12 }, () => trail.lookupEvents({})));
    expect(new Set(results.map(({ reason }) => reason?.name))).toEqual(
      new Set([undefined, "ThrottlingException"]),
    );
  });

  it("can be denied", async () => {
    const { trail } = await connect("adopted-gateway-denied");
    await expect(trail.lookupEvents({})).rejects.toMatchObject({
      name: "AccessDeniedException",
      message: expect.stringContaining("not authorized to perform: cloudtrail:LookupEvents"),
    });
  });
});
