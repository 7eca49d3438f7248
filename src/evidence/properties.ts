import { isCustomResource, looksLikeResourceId } from "./ids.ts";
import { type JsonObject, positiveNumber } from "./json.ts";
import { cleanText } from "./text.ts";
import type { Refs } from "./types.ts";

/** The property that gives a resource of each type its fixed name, which becomes its physical id. */
const NAME_PROPERTY: Readonly<Record<string, string>> = {
  "AWS::DynamoDB::Table": "TableName",
  "AWS::ECR::Repository": "RepositoryName",
  "AWS::ECS::Cluster": "ClusterName",
  "AWS::ECS::Service": "Cluster",
  "AWS::IAM::Group": "GroupName",
  "AWS::IAM::InstanceProfile": "InstanceProfileName",
  "AWS::IAM::Role": "RoleName",
  "AWS::IAM::User": "UserName",
  "AWS::Lambda::Function": "FunctionName",
  "AWS::Logs::LogGroup": "LogGroupName",
  "AWS::S3::Bucket": "BucketName",
};

const SECRET_NAME = /password|secret(?!arn|id)|credential|apikey|(?<!service)token/i;

/** The ids among a resource's properties. Any other value may be a secret, so it is dropped here. */
export function refsOf(type: string | null, properties: JsonObject): Refs {
  const entries = Object.entries(properties).flatMap(([name, value]): [string, string[]][] => {
    if (SECRET_NAME.test(name)) return [];
    const isName = NAME_PROPERTY[type ?? ""] === name;
    const ids = [value]
      .flat()
      .filter((item) => typeof item === "string")
      .filter((item) => looksLikeResourceId(item) || (isName && /^[\w+=,.@/#-]+$/.test(item)));
    return ids.length > 0 ? [[cleanText(name), ids]] : [];
  });
  return Object.fromEntries(entries);
}

export function timeoutOf(type: string | null, properties: JsonObject): number | null {
  if (isCustomResource(type)) return positiveNumber(properties.ServiceTimeout);
  return type === "AWS::CloudFormation::WaitCondition" ? positiveNumber(properties.Timeout) : null;
}

export function changedNames(before: JsonObject, after: JsonObject): string[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names]
    .filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]))
    .map(cleanText);
}
