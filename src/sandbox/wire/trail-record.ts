import { ACCOUNT, type Actor, arnOf, partitionOf, principalIdOf } from "../model/identities.ts";
import { isReadOnly, type TrailRecord } from "../model/trail.ts";

function userIdentityOf(actor: Actor, region: string): object {
  const { role, name, invokedBy, account = ACCOUNT } = actor;
  const identity = {
    principalId: principalIdOf(actor),
    arn: arnOf(actor, region),
    accountId: account,
    invokedBy,
  };
  if (!role) return { type: "IAMUser", ...identity, userName: name };
  const arn = `arn:${partitionOf(region)}:iam::${account}:role/${role}`;
  const sessionIssuer = { type: "Role", arn, accountId: account, userName: role };
  return { type: "AssumedRole", ...identity, sessionContext: { sessionIssuer } };
}

/** EC2 prefixes its error codes in CloudTrail, and nowhere else. */
function errorCodeOf({ service, code }: TrailRecord): string | undefined {
  return code && service === "ec2" && !/^(Client|Server)\./.test(code) ? `Client.${code}` : code;
}

export function indexedResources({ code, resources = [] }: TrailRecord): { type: string; name: string }[] {
  return code ? [] : resources;
}

/** A record as LookupEvents returns it. */
export function lookupResultOf(record: TrailRecord): object {
  const { id, time, region, actor, name } = record;
  const source = `${record.service}.amazonaws.com`;
  const event = {
    eventVersion: "1.10",
    userIdentity: userIdentityOf(actor, region),
    eventTime: new Date(time).toISOString().replace(".000", ""),
    eventSource: source,
    eventName: name,
    awsRegion: region,
    sourceIPAddress: actor.invokedBy ?? "203.0.113.24",
    userAgent: actor.invokedBy ?? actor.userAgent ?? "aws-cli/2.31.0",
    errorCode: errorCodeOf(record),
    errorMessage: record.message,
    requestParameters: record.parameters ?? null,
    responseElements: record.response ?? null,
    requestID: record.requestId,
    eventID: id,
    readOnly: isReadOnly(name),
    eventType: "AwsApiCall",
    managementEvent: true,
    recipientAccountId: ACCOUNT,
    eventCategory: "Management",
  };
  return {
    EventId: id,
    EventName: name,
    ReadOnly: String(event.readOnly),
    EventTime: time / 1000,
    EventSource: source,
    Username: actor.name,
    Resources: indexedResources(record).map((resource) => ({
      ResourceType: resource.type,
      ResourceName: resource.name,
    })),
    CloudTrailEvent: JSON.stringify(event),
  };
}
