import { describe, expect, it } from "vitest";
import { call, findingsOf } from "../history.ts";

const blockerOf = (script, options) => findingsOf(script, options).find(({ role }) => role === "blocker");

describe("a gateway attachment", () => {
  const [VPC, IGW] = ["vpc-0aaaaaaa", "igw-0bbbbbbb"];
  const Type = "AWS::EC2::VPCGatewayAttachment";
  const declared = { Type, Properties: { VpcId: VPC, InternetGatewayId: IGW } };
  const ROLLED_BACK = `
    0 app CREATE_IN_PROGRESS User Initiated
    100 app/Link CREATE_IN_PROGRESS
    115 app/Link CREATE_COMPLETE
    200 app/A CREATE_FAILED Invalid value
    201 app ROLLBACK_IN_PROGRESS
    300 app/Link DELETE_FAILED It has a dependent object
    301 app ROLLBACK_FAILED`;
  const attach = (second, rest) => call(second, "ec2:AttachInternetGateway", rest);
  const ours = { requestParameters: { vpcId: VPC, internetGatewayId: IGW } };
  const others = { requestParameters: { vpcId: "vpc-0ccccccc", internetGatewayId: "igw-0ddddddd" } };
  const refused = { errorCode: "Client.Resource.AlreadyAssociated" };
  const saying = (igw) => ({
    ...refused,
    errorMessage: `resource ${igw} is already attached to network ${VPC}`,
  });
  const asRole = { arn: "arn:aws:sts::111122223333:assumed-role/Deploy/AWSCloudFormation" };

  it.each([
    ["only the refusal's message names its ends", [attach(101, saying(IGW))], "adopted"],
    ["only one end is listed", [attach(101, { ...refused, resources: [{ resourceName: IGW }] })], "adopted"],
    [
      "only the session shows who called",
      [attach(101, { ...ours, ...refused, userIdentity: asRole })],
      "adopted",
    ],
    ["the message names another gateway of its VPC", [attach(101, saying("igw-0ddddddd"))], "unknown"],
    ["the refusal names nothing", [attach(101, refused)], "unknown"],
    ["another stack attached it just before", [attach(60, ours)], "unknown"],
    [
      "another stack was refused just after",
      [attach(101, ours), attach(160, { ...ours, ...refused })],
      "created",
    ],
    [
      "another stack attached it, then this was refused",
      [attach(99, ours), attach(101, { ...ours, ...refused })],
      "adopted",
    ],
  ])("when %s", (_, trail, ownership) => {
    expect(blockerOf(ROLLED_BACK, { resources: { Link: declared }, trail }).ownership).toBe(ownership);
  });

  it.each([
    ["its physical id names another VPC", `IGW|${VPC}`, [attach(101, { ...others, ...refused })], "unknown"],
    ["its physical id names this VPC", `IGW|${VPC}`, [attach(101, { ...ours, ...refused })], "adopted"],
    [
      "two attachments were made at once",
      "link",
      [attach(101, ours), attach(102, { ...others, ...refused })],
      "unknown",
    ],
  ])("whose properties are not known, when %s", (_, id, trail, ownership) => {
    expect(blockerOf(ROLLED_BACK, { resources: { Link: { Type, id } }, trail }).ownership).toBe(ownership);
  });

  it.each([
    ["CREATE_COMPLETE", "Retain", "created"],
    ["UPDATE_COMPLETE", "Delete", "created"],
    ["UPDATE_COMPLETE", "Retain", "unknown"],
    ["IMPORT_COMPLETE", "Delete", "unknown"],
  ])("on an old VPC that is %s with policy %s is %s", (status, DeletionPolicy, ownership) => {
    const resources = { Link: declared, Vpc: { Type: "AWS::EC2::VPC", id: VPC, DeletionPolicy } };
    const deleted = `
      0 app DELETE_IN_PROGRESS User Initiated
      1 app/Link DELETE_FAILED It has a dependent object
      2 app DELETE_FAILED`;
    expect(blockerOf(deleted, { resources, listed: { Vpc: status } }).ownership).toBe(ownership);
  });
});

describe("who deleted it", () => {
  const STUCK = `
    0 app UPDATE_IN_PROGRESS User Initiated
    1 app/Worker UPDATE_FAILED Function not found: worker
    2 app UPDATE_ROLLBACK_IN_PROGRESS
    3 app/Worker UPDATE_FAILED Function not found: worker
    4 app UPDATE_ROLLBACK_FAILED`;
  const resources = { Worker: { Type: "AWS::Lambda::Function", id: "worker" } };
  const by = (user, second, name, requestParameters) =>
    call(second, `lambda:${name}20150331`, {
      userIdentity: { arn: `arn:aws:iam::111122223333:user/${user}` },
      requestParameters,
    });
  const actorOf = (...trail) => blockerOf(STUCK, { resources, trail }).actor?.split("/")[1] ?? null;
  const worker = { functionName: "worker" };

  it("is the last to delete it", () => {
    expect(actorOf(by("sam", -900, "DeleteFunction", worker), by("lee", -90, "DeleteFunction", worker))).toBe(
      "lee",
    );
  });

  it("is not taken from a record that names nothing, or a longer name", () => {
    const longer = { functionName: "arn:aws:lambda:us-east-1:111122223333:function:worker-old" };
    expect(
      actorOf(by("sam", -900, "DeleteFunction", null), by("lee", -90, "DeleteFunction", longer)),
    ).toBeNull();
  });

  it("is not whoever deleted another function's alias of that name", () => {
    const alias = { functionName: "arn:aws:lambda:us-east-1:111122223333:function:other:worker" };
    expect(actorOf(by("lee", -90, "DeleteFunction", alias))).toBeNull();
  });
});

it("does not take a log group for another whose path ends the same way", () => {
  const script = `
    0 app UPDATE_IN_PROGRESS User Initiated
    2 app UPDATE_ROLLBACK_IN_PROGRESS
    3 app/Logs UPDATE_FAILED The specified log group does not exist.
    4 app UPDATE_ROLLBACK_FAILED`;
  const actorFor = (id, ARN) => {
    const trail = [call(-90, "logs:DeleteLogGroup", { userIdentity: { arn: "lee" }, resources: [{ ARN }] })];
    return blockerOf(script, { resources: { Logs: { Type: "AWS::Logs::LogGroup", id } }, trail }).actor;
  };
  const arn = "arn:aws:logs:us-east-1:111122223333:log-group:/prod/web";
  expect([actorFor("/prod/web", arn), actorFor("/prod/web", `${arn}:*`), actorFor("web", arn)]).toEqual([
    "lee",
    "lee",
    null,
  ]);
});
