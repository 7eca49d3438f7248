import type { Random } from "./random.ts";
import type { ApiFailure } from "./spec.ts";

/** How each generation of provider names a service: handlers first, then the legacy ones. */
const SERVICE_NAMES: Record<string, [handler: string, legacy: string]> = {
  appsync: ["AppSync", "AWSAppSync"],
  autoscaling: ["AutoScaling", "AmazonAutoScaling"],
  "cognito-idp": ["CognitoIdentityProvider", "AWSCognitoIdentityProvider"],
  dynamodb: ["DynamoDb", "AmazonDynamoDBv2"],
  ec2: ["Ec2", "AmazonEC2"],
  lambda: ["Lambda", "AWSLambda"],
  s3: ["S3", "Amazon S3"],
};

export function handlerReason(message: string, handlerCode: string, random: Random): string {
  return `Resource handler returned message: "${message}" (RequestToken: ${random.uuid()}, HandlerErrorCode: ${handlerCode})`;
}

export function reasonOf(failure: ApiFailure, requestId: string, random: Random): string {
  const { service, message, code, status = 400, handlerCode = "GeneralServiceException" } = failure;
  const [name, legacyName] = SERVICE_NAMES[service] ?? [
    service.charAt(0).toUpperCase() + service.slice(1),
    `Amazon${service.toUpperCase()}`,
  ];
  if (failure.legacy) {
    return `${message} (Service: ${legacyName}; Status Code: ${status}; Error Code: ${code}; Request ID: ${requestId}; Proxy: null)`;
  }
  const detail = `(Service: ${name}, Status Code: ${status}, Request ID: ${requestId})`;
  return handlerReason(`${message} ${detail}`, handlerCode, random);
}
