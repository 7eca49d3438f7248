// How resource types appear in CloudTrail: under which source, in which region, and by which calls.

/** Where the source is not simply the type's service in lower case. */
const SOURCES: Readonly<Record<string, string>> = {
  AmazonMQ: "amazonmq",
  ApiGatewayV2: "apigateway",
  ApplicationAutoScaling: "autoscaling",
  CertificateManager: "acm",
  CloudWatch: "monitoring",
  Cognito: "cognito-idp",
  DocDB: "rds",
  EFS: "elasticfilesystem",
  ElasticLoadBalancingV2: "elasticloadbalancing",
  Elasticsearch: "es",
  EMR: "elasticmapreduce",
  KinesisFirehose: "firehose",
  MSK: "kafka",
  Neptune: "rds",
  OpenSearchServerless: "aoss",
  OpenSearchService: "es",
  RedshiftServerless: "redshift-serverless",
  StepFunctions: "states",
};

type Verb = "create" | "update" | "delete";

/** "create update delete", where they are not the verb and the type's name. A dash marks no single call. */
const CALLS: Readonly<Record<string, string>> = {
  "AutoScaling::AutoScalingGroup": "CreateAutoScalingGroup UpdateAutoScalingGroup DeleteAutoScalingGroup",
  "CertificateManager::Certificate": "RequestCertificate - DeleteCertificate",
  "CloudFront::Distribution": "CreateDistributionWithTags UpdateDistribution DeleteDistribution",
  "CloudWatch::Alarm": "PutMetricAlarm PutMetricAlarm DeleteAlarms",
  "DynamoDB::Table": "CreateTable UpdateTable DeleteTable",
  "DynamoDB::GlobalTable": "CreateTable UpdateTable DeleteTable",
  "EC2::EIP": "AllocateAddress - ReleaseAddress",
  "EC2::Instance": "RunInstances - TerminateInstances",
  "EC2::Route": "CreateRoute ReplaceRoute DeleteRoute",
  "EC2::SecurityGroupEgress": "AuthorizeSecurityGroupEgress - RevokeSecurityGroupEgress",
  "EC2::SecurityGroupIngress": "AuthorizeSecurityGroupIngress - RevokeSecurityGroupIngress",
  "EC2::SubnetRouteTableAssociation": "AssociateRouteTable - DisassociateRouteTable",
  "EC2::VPC": "CreateVpc - DeleteVpc",
  "EC2::VPCEndpoint": "CreateVpcEndpoint ModifyVpcEndpoint DeleteVpcEndpoints",
  "EC2::VPCGatewayAttachment": "AttachInternetGateway - DetachInternetGateway",
  "EC2::VPCPeeringConnection": "CreateVpcPeeringConnection - DeleteVpcPeeringConnection",
  "EC2::VPNGateway": "CreateVpnGateway - DeleteVpnGateway",
  "ECS::Service": "CreateService UpdateService DeleteService",
  "ECS::TaskDefinition": "RegisterTaskDefinition - DeregisterTaskDefinition",
  "ElastiCache::SubnetGroup": "CreateCacheSubnetGroup - DeleteCacheSubnetGroup",
  "Elasticsearch::Domain": "CreateElasticsearchDomain - DeleteElasticsearchDomain",
  "Events::Rule": "PutRule PutRule DeleteRule",
  "IAM::ManagedPolicy": "CreatePolicy CreatePolicyVersion DeletePolicy",
  "IAM::Policy": "PutRolePolicy PutRolePolicy DeleteRolePolicy",
  "KMS::Key": "CreateKey - ScheduleKeyDeletion",
  "Lambda::EventSourceMapping": "CreateEventSourceMapping20150331 - DeleteEventSourceMapping20150331",
  "Lambda::Function": "CreateFunction20150331 - DeleteFunction20150331",
  "Lambda::LayerVersion": "PublishLayerVersion20181031 - DeleteLayerVersion20181031",
  "Lambda::Permission": "AddPermission20150331v2 - RemovePermission20150331v2",
  "RDS::DBCluster": "CreateDBCluster ModifyDBCluster DeleteDBCluster",
  "RDS::DBInstance": "CreateDBInstance ModifyDBInstance DeleteDBInstance",
  "Route53::RecordSet": "ChangeResourceRecordSets ChangeResourceRecordSets ChangeResourceRecordSets",
  "S3::BucketPolicy": "PutBucketPolicy PutBucketPolicy DeleteBucketPolicy",
  "SNS::Subscription": "Subscribe - Unsubscribe",
  "SSM::Parameter": "PutParameter PutParameter DeleteParameter",
};

const GLOBAL_SOURCES = /^(iam|cloudfront|route53|organizations)\./;

/** Global services log in one region of each partition. */
const HOME_REGIONS: readonly (readonly [prefix: string, home: string])[] = [
  ["us-gov-", "us-gov-west-1"],
  ["us-iso-", "us-iso-east-1"],
  ["us-isob-", "us-isob-east-1"],
  ["eusc-", "eusc-de-east-1"],
  ["cn-", "cn-north-1"],
];

export const sourceNamed = (service: string): string => `${service.toLowerCase()}.amazonaws.com`;

/** Null for custom and third-party types, whose calls CloudFormation does not make itself. */
export function sourceOf(type: string | null): string | null {
  const [vendor, service] = type?.split("::") ?? [];
  if (vendor !== "AWS" || !service || service === "CloudFormation") return null;
  return sourceNamed(SOURCES[service] ?? service);
}

/** The call that most likely does this to a resource of the type. */
export function callOf(type: string | null, verb: Verb): string | null {
  const [, service, name] = type?.split("::") ?? [];
  if (!sourceOf(type) || !name) return null;
  const calls = (CALLS[`${service}::${name}`] ?? `Create${name} - Delete${name}`).split(" ");
  const call = calls[["create", "update", "delete"].indexOf(verb)];
  return call && call !== "-" ? call : null;
}

export function verbOf(status: string): Verb {
  if (status.startsWith("DELETE_")) return "delete";
  return status.startsWith("CREATE_") ? "create" : "update";
}

/** Lambda and CloudFront append an API version to their calls. */
export const plainCall = (name: string): string => name.replace(/\d{4}_?\d\d_?\d\d(v\d)?$/, "");

export const isSameCall = (a: string, b: string | null): boolean =>
  plainCall(a).toLowerCase() === plainCall(b ?? "").toLowerCase();

/** Where the source's calls are logged for a stack in `region`. */
export function logRegion(source: string, region: string): string {
  if (!GLOBAL_SOURCES.test(source)) return region;
  if (region.startsWith("cn-") && !source.startsWith("iam.")) return "cn-northwest-1";
  return HOME_REGIONS.find(([prefix]) => region.startsWith(prefix))?.[1] ?? "us-east-1";
}
