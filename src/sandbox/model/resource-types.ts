import { ACCOUNT } from "./identities.ts";
import type { Random } from "./random.ts";
import type { Action, ApiCall } from "./spec.ts";
import type { Resource } from "./stack.ts";

type Calls = [service: string, idParameter: string, create: string, update: string, remove: string];

const CALLS: Record<string, Calls> = {
  "AWS::AutoScaling::AutoScalingGroup": [
    "autoscaling",
    "autoScalingGroupName",
    "CreateAutoScalingGroup",
    "UpdateAutoScalingGroup",
    "DeleteAutoScalingGroup",
  ],
  "AWS::DynamoDB::Table": ["dynamodb", "tableName", "CreateTable", "UpdateTable", "DeleteTable"],
  "AWS::EC2::InternetGateway": [
    "ec2",
    "internetGatewayId",
    "CreateInternetGateway",
    "CreateTags",
    "DeleteInternetGateway",
  ],
  "AWS::EC2::RouteTable": ["ec2", "routeTableId", "CreateRouteTable", "CreateTags", "DeleteRouteTable"],
  "AWS::EC2::SecurityGroup": [
    "ec2",
    "groupId",
    "CreateSecurityGroup",
    "AuthorizeSecurityGroupIngress",
    "DeleteSecurityGroup",
  ],
  "AWS::EC2::Subnet": ["ec2", "subnetId", "CreateSubnet", "ModifySubnetAttribute", "DeleteSubnet"],
  "AWS::EC2::VPC": ["ec2", "vpcId", "CreateVpc", "ModifyVpcAttribute", "DeleteVpc"],
  "AWS::ECR::Repository": [
    "ecr",
    "repositoryName",
    "CreateRepository",
    "PutLifecyclePolicy",
    "DeleteRepository",
  ],
  "AWS::ECS::Cluster": ["ecs", "cluster", "CreateCluster", "UpdateCluster", "DeleteCluster"],
  "AWS::ECS::Service": ["ecs", "service", "CreateService", "UpdateService", "DeleteService"],
  "AWS::IAM::Role": ["iam", "roleName", "CreateRole", "UpdateRole", "DeleteRole"],
  "AWS::IAM::ServiceLinkedRole": [
    "iam",
    "roleName",
    "CreateServiceLinkedRole",
    "UpdateRole",
    "DeleteServiceLinkedRole",
  ],
  "AWS::KMS::Key": ["kms", "keyId", "CreateKey", "PutKeyPolicy", "ScheduleKeyDeletion"],
  "AWS::Lambda::Function": [
    "lambda",
    "functionName",
    "CreateFunction20150331",
    "UpdateFunctionConfiguration20150331v2",
    "DeleteFunction20150331",
  ],
  "AWS::Logs::LogGroup": ["logs", "logGroupName", "CreateLogGroup", "PutRetentionPolicy", "DeleteLogGroup"],
  "AWS::RDS::DBInstance": [
    "rds",
    "dBInstanceIdentifier",
    "CreateDBInstance",
    "ModifyDBInstance",
    "DeleteDBInstance",
  ],
  "AWS::S3::Bucket": ["s3", "bucketName", "CreateBucket", "PutBucketTagging", "DeleteBucket"],
  "AWS::SNS::Topic": ["sns", "topicArn", "CreateTopic", "SetTopicAttributes", "DeleteTopic"],
  "AWS::SQS::Queue": ["sqs", "queueUrl", "CreateQueue", "SetQueueAttributes", "DeleteQueue"],
};

/** The call that CloudTrail shows when this action succeeds, for the types that the sandbox knows. */
export function usualCall({ spec, physicalId }: Resource, action: Action): ApiCall | undefined {
  const calls = CALLS[spec.type];
  if (!calls) return undefined;
  const [service, idParameter, create, update, remove] = calls;
  const id = { [idParameter]: physicalId };
  const isIdAssigned = action === "create" && idParameter.endsWith("Id");
  return {
    service,
    name: { create, update, delete: remove }[action],
    ...(isIdAssigned ? { parameters: {}, response: id } : { parameters: id }),
    resources: [{ type: spec.type, name: physicalId }],
  };
}

const ID_PREFIXES: Record<string, string> = {
  "AWS::EC2::Instance": "i",
  "AWS::EC2::InternetGateway": "igw",
  "AWS::EC2::LaunchTemplate": "lt",
  "AWS::EC2::NatGateway": "nat",
  "AWS::EC2::RouteTable": "rtb",
  "AWS::EC2::SecurityGroup": "sg",
  "AWS::EC2::Subnet": "subnet",
  "AWS::EC2::SubnetRouteTableAssociation": "rtbassoc",
  "AWS::EC2::Volume": "vol",
  "AWS::EC2::VPC": "vpc",
};

export function generatePhysicalId({ stack, logicalId, spec }: Resource, random: Random): string {
  const prefix = ID_PREFIXES[spec.type];
  if (prefix) return `${prefix}-0${random.hex(16)}`;
  const name = `${stack.name.slice(0, 25)}-${logicalId}-${random.suffix()}`;
  switch (spec.type) {
    case "AWS::KMS::Key":
      return random.uuid();
    case "AWS::S3::Bucket":
    case "AWS::ECR::Repository":
    case "AWS::RDS::DBInstance":
      return name.toLowerCase();
    case "AWS::SNS::Topic":
      return `arn:aws:sns:${stack.region}:${ACCOUNT}:${name}`;
    case "AWS::SQS::Queue":
      return `https://sqs.${stack.region}.amazonaws.com/${ACCOUNT}/${name}`;
    default:
      return name;
  }
}
