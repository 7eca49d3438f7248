import { AwsError, notModelled } from "../model/errors.ts";
import { ACCOUNT, arnOf, principalIdOf, roleNameOf } from "../model/identities.ts";
import { seconds } from "../model/time.ts";
import type { World } from "../model/world.ts";
import { requiredText, text } from "./params.ts";
import { parseQuery, queryRefusal, queryReply } from "./query.ts";
import type { Service, ServiceRequest } from "./service.ts";

const XMLNS = "https://sts.amazonaws.com/doc/2011-06-15/";

function assumeRole({ params, actor, region }: ServiceRequest, world: World): object {
  const roleArn = requiredText(params, "RoleArn");
  const mfaCode = world.identities.mfaCodeOf(roleArn);
  const givenCode = text(params, "TokenCode");
  if (world.deletedRoles.has(roleArn) || (mfaCode && !givenCode)) {
    const message = `User: ${arnOf(actor, region)} is not authorized to perform: sts:AssumeRole on resource: ${roleArn}`;
    throw new AwsError("AccessDenied", message, 403);
  }
  if (mfaCode && givenCode !== mfaCode) {
    throw new AwsError(
      "AccessDenied",
      "MultiFactorAuthentication failed with invalid MFA one time pass code. ",
      403,
    );
  }

  const session = {
    role: roleNameOf(roleArn),
    name: requiredText(params, "RoleSessionName"),
    account: roleArn.split(":")[4],
  };
  const accessKeyId = `SANDBOX${world.random.suffix(13)}`;
  world.identities.add(accessKeyId, session);
  return {
    Credentials: {
      AccessKeyId: accessKeyId,
      SecretAccessKey: "sandbox",
      SessionToken: "sandbox",
      Expiration: new Date(world.now() + seconds(Number(text(params, "DurationSeconds") ?? 3600))),
    },
    AssumedRoleUser: { Arn: arnOf(session, region), AssumedRoleId: principalIdOf(session) },
  };
}

export const sts: Service = {
  scope: "sts",
  parse: parseQuery,
  refuse: queryRefusal,
  handle(request, world) {
    const { action, actor, region, requestId } = request;
    if (action === "AssumeRole") return queryReply(action, XMLNS, assumeRole(request, world), requestId);
    if (action !== "GetCallerIdentity") throw notModelled(`sts:${action}`);
    const identity = {
      Arn: arnOf(actor, region),
      UserId: principalIdOf(actor),
      Account: actor.account ?? ACCOUNT,
    };
    return queryReply(action, XMLNS, identity, requestId);
  },
};
