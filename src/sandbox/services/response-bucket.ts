// Where a custom resource's provider puts its answer.
import { AwsError } from "../model/errors.ts";
import type { Json, Outcome, Step } from "../model/spec.ts";
import type { World } from "../model/world.ts";
import type { Service } from "../wire/service.ts";
import { s3 } from "./s3.ts";

const PATH = "/cloudformation-custom-resource-response/";
const MOST_BYTES = 4096;

const requests = (): Map<string, { step: Step; signature: string }> => new Map();

/** Sends a request that nobody answers: gives what the provider receives, and the wait that follows. */
export function unanswered(step: Step): { request: Record<string, Json>; outcome: Outcome } {
  const { world, stack, resource, action } = step;
  const id = world.random.uuid();
  const signature = world.random.hex(64);
  world.state(requests).set(id, { step, signature });
  const request = {
    RequestType: action.charAt(0).toUpperCase() + action.slice(1),
    ResponseURL: `${world.url}${PATH}${id}?X-Amz-Expires=7200&X-Amz-Signature=${signature}`,
    StackId: stack.id,
    RequestId: id,
    LogicalResourceId: resource.logicalId,
    ...(action !== "create" && { PhysicalResourceId: resource.physicalId }),
    ResourceType: resource.spec.type,
    ResourceProperties: resource.spec.properties ?? {},
  };
  const timeoutReason = `CloudFormation did not receive a response from your Custom Resource. Please check your logs for requestId [${id}]. If you are using the Python cfn-response module, you may need to update your Lambda function code so that CloudFormation can attach the updated version.`;
  return { request, outcome: { pending: { timeoutSeconds: 3600, timeoutReason } } };
}

/** S3 takes any body. CloudFormation acts only on one that names the request that it still waits for. */
function receive(world: World, step: Step, id: string, body: string): void {
  const { resource, stack, action } = step;
  const answer = JSON.parse(body);
  const isOurs =
    answer.RequestId === id && answer.StackId === stack.id && answer.LogicalResourceId === resource.logicalId;
  if (!isOurs || world.pending.get(resource)?.step !== step) return;
  const isSameId = action !== "delete" || answer.PhysicalResourceId === resource.physicalId;
  const refusal = `Received response status [FAILED] from custom resource. Message returned: ${answer.Reason} (RequestId: ${id})`;
  if (Buffer.byteLength(body) > MOST_BYTES)
    world.finishPending(resource, { fail: "Response object is too long." });
  else if (!answer.PhysicalResourceId || !isSameId)
    world.finishPending(resource, { fail: "Invalid PhysicalResourceId" });
  else world.finishPending(resource, answer.Status === "SUCCESS" ? {} : { fail: refusal });
}

export const responseBucket: Service = {
  scope: "custom-resource-response",
  claimsUnsigned: ({ method, url }) => method === "PUT" && url.pathname.startsWith(PATH),
  parse: ({ body }) => ({ action: "PutResponse", params: { body } }),
  handle({ raw: { url, headers, body } }, world) {
    const id = url.pathname.slice(PATH.length);
    const sent = world.state(requests).get(id);
    if (!sent || url.searchParams.get("X-Amz-Signature") !== sent.signature || headers["content-type"])
      throw new AwsError(
        "SignatureDoesNotMatch",
        "The request signature we calculated does not match the signature you provided.",
        403,
      );
    receive(world, sent.step, id, body);
    return { status: 200, body: "" };
  },
  refuse: s3.refuse,
};
