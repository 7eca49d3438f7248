// How long each type takes. The usual times are generous rules of thumb; the limits are CloudFormation's own.
import { isCustomResource } from "../../evidence/ids.ts";
import { HOUR, MINUTE } from "../../evidence/time.ts";

/** Minutes within which these types normally finish. */
const USUAL_MINUTES: readonly (readonly [minutes: number, types: RegExp])[] = [
  [120, /^(MSK::Cluster|MWAA::Environment|(OpenSearchService|Elasticsearch)::Domain)$/],
  [
    60,
    /^((RDS|DocDB|Neptune)::(DB|Global)(Cluster|Instance)|Redshift::Cluster|FSx::FileSystem|DirectoryService::)/,
  ],
  [
    60,
    /^(ElastiCache::(CacheCluster|ReplicationGroup|ServerlessCache)|MemoryDB::Cluster|ImageBuilder::Image)$/,
  ],
  [
    45,
    /^(EKS::(Cluster|Nodegroup)|EMR::Cluster|AmazonMQ::Broker|ApiGateway::DomainName|Cognito::UserPoolDomain)$/,
  ],
  [
    30,
    /^(CloudFront::Distribution|CertificateManager::Certificate|AutoScaling::AutoScalingGroup|DynamoDB::)/,
  ],
  [30, /^(ElasticBeanstalk::Environment|SageMaker::(Endpoint|Domain)|NetworkFirewall::Firewall)$/],
  [15, /^(ECS::Service|EC2::(Instance|NatGateway|VPCEndpoint|VPNConnection|TransitGateway\w*))$/],
  [10, /^(ElasticLoadBalancingV2::|EFS::|Lambda::Function|ECS::Cluster|Route53::)/],
  [5, /^(IAM|S3|SQS|SNS|Logs|SSM|KMS|Events|ECR|SecretsManager|CloudWatch|StepFunctions)::/],
  [5, /^EC2::(VPC|Subnet|SecurityGroup\w*|Route(Table)?|InternetGateway|VPCGatewayAttachment|EIP)$/],
];

/** Lambda releases its network interfaces in 20 to 45 minutes, and these wait for that. */
const HELD_BY_INTERFACES = /^AWS::(Lambda::Function|EC2::(Subnet|SecurityGroup))$/;

export const waitsForInterfaces = (type: string | null, status: string): boolean =>
  status === "DELETE_IN_PROGRESS" && HELD_BY_INTERFACES.test(type ?? "");

/** The longest that one invocation of a Lambda function runs. */
export const LAMBDA_LIMIT = 15 * MINUTE;

/** Null where there is no telling. */
export function usualTime(type: string | null, status: string): number | null {
  if (isCustomResource(type)) return LAMBDA_LIMIT;
  if (waitsForInterfaces(type, status)) return 45 * MINUTE;
  const [minutes] = USUAL_MINUTES.find(([, types]) => types.test(type?.replace(/^AWS::/, "") ?? "")) ?? [];
  return minutes ? minutes * MINUTE : null;
}

/** When CloudFormation gives up if the template sets no limit. Other types choose their own, and do not publish it. */
export function defaultLimit(type: string | null): number | null {
  if (isCustomResource(type)) return HOUR;
  return type === "AWS::ECS::Service" ? 3 * HOUR : null;
}
