import {
  ACCOUNT,
  aws,
  createStack,
  days,
  fails,
  getAtt,
  handlerReason,
  hours,
  minutes,
  type ResourceSpec,
  ref,
  revised,
  role,
  type Scenario,
  updateStack,
} from "./kit.ts";

function table(indexes: string[], rest: Partial<ResourceSpec> = {}): ResourceSpec {
  const GlobalSecondaryIndexes = indexes.map((name) => ({
    IndexName: `by-${name}`,
    KeySchema: [{ AttributeName: name, KeyType: "HASH" }],
    Projection: { ProjectionType: "ALL" },
  }));
  return aws("DynamoDB::Table", { BillingMode: "PAY_PER_REQUEST", GlobalSecondaryIndexes }, rest);
}

export const twoIndexes: Scenario = {
  id: "two-indexes",
  title: "Two DynamoDB indexes in one update",
  story:
    "The update adds two global secondary indexes, and DynamoDB takes one at a time. Deploying again fails in the same way.",
  stackName: "bookings",
  build(world) {
    const message = "Cannot perform more than one GSI creation or deletion in a single update";
    const onUpdate = fails(handlerReason(message, "InvalidRequest", world.random));
    world.ago(days(66));
    const stack = createStack(world, "bookings", { resources: { Bookings: table(["guest"]) } });
    world.ago(minutes(28));
    updateStack(world, stack, { resources: { Bookings: table(["guest", "hotel", "date"], { onUpdate }) } });
  },
};

export const roleNameTaken: Scenario = {
  id: "role-name-taken",
  title: "A role's name is taken in another region",
  story:
    "The template fixes a role's name. Names are global to the account, and the same template's stack in us-east-1 holds this one.",
  stackName: "replication-west",
  region: "us-west-2",
  build(world) {
    const roleName = "CDKReplicationRole";
    const { type, properties } = role("s3");
    const ReplicationRole = { type, properties: { ...properties, RoleName: roleName } };
    const base = { resources: { Source: aws("S3::Bucket") } };
    const onCreate = fails({
      service: "iam",
      name: "CreateRole",
      parameters: { roleName },
      code: "EntityAlreadyExistsException",
      status: 409,
      message: `Role with name ${roleName} already exists.`,
      handlerCode: "AlreadyExists",
    });
    world.ago(days(20));
    const holder = revised(base, { ReplicationRole: { ...ReplicationRole, physicalId: roleName } });
    createStack(world, "replication-east", holder, { region: "us-east-1" });
    const stack = createStack(world, "replication-west", base);
    world.ago(minutes(44));
    updateStack(world, stack, revised(base, { ReplicationRole: { ...ReplicationRole, onCreate } }));
  },
};

export const resolverBeforeSchema: Scenario = {
  id: "resolver-before-schema",
  title: "A resolver was deployed before its schema field",
  story:
    "The update adds an AppSync field and its resolver. Nothing makes the resolver wait for the schema, so it got there first.",
  stackName: "graph-api",
  build(world) {
    const ApiId = getAtt("Api", "ApiId");
    const Api = aws("AppSync::GraphQLApi", { Name: "graph-api", AuthenticationType: "AWS_IAM" });
    const schema = (fields: string): ResourceSpec =>
      aws(
        "AppSync::GraphQLSchema",
        { ApiId, Definition: `type Query { ${fields} }` },
        { onUpdate: () => ({ seconds: 60 }) },
      );
    const onCreate = fails({
      service: "appsync",
      name: "CreateResolver",
      parameters: { typeName: "Query", fieldName: "invoices" },
      code: "NotFoundException",
      status: 404,
      message: "No field named invoices found on type Query",
      legacy: true,
    });
    const InvoicesResolver = aws(
      "AppSync::Resolver",
      { ApiId, TypeName: "Query", FieldName: "invoices" },
      { onCreate },
    );
    world.ago(days(33));
    const stack = createStack(world, "graph-api", { resources: { Api, Schema: schema("orders: [ID]") } });
    world.ago(minutes(36));
    updateStack(world, stack, {
      resources: { Api, Schema: schema("orders: [ID] invoices: [ID]"), InvoicesResolver },
    });
  },
};

export const iotCertificate: Scenario = {
  id: "iot-certificate",
  title: "An IoT domain's certificate cannot be changed",
  story:
    "The update gives an IoT domain configuration a renewed certificate. The reason says little; the changed property tells the story.",
  stackName: "device-endpoint",
  build(world) {
    const domain = (rest: Partial<ResourceSpec> = {}): ResourceSpec => {
      const certificate = `arn:aws:acm:${world.region}:${ACCOUNT}:certificate/${world.random.uuid()}`;
      return aws(
        "IoT::DomainConfiguration",
        { DomainName: "devices.example.com", ServerCertificateArns: [certificate] },
        rest,
      );
    };
    // No real message is on record for this failure, so this one says nothing that a rule could lean on.
    const onUpdate = fails(handlerReason("Invalid request provided", "InvalidRequest", world.random));
    world.ago(days(85));
    const stack = createStack(world, "device-endpoint", { resources: { Domain: domain() } });
    world.ago(hours(1));
    updateStack(world, stack, { resources: { Domain: domain({ onUpdate }) } });
  },
};

export const cognitoLogDelivery: Scenario = {
  id: "cognito-log-delivery",
  title: "A renamed Cognito log configuration collides with itself",
  story:
    "A refactoring changed a logical id. CloudFormation creates the new resource before it deletes the old, and a user pool can have only one.",
  stackName: "sign-in",
  build(world) {
    const poolId = `${world.region}_Zk4Qm7TbW`;
    const base = { resources: { Users: aws("Cognito::UserPool", undefined, { physicalId: poolId }) } };
    const delivery = aws("Cognito::LogDeliveryConfiguration", { UserPoolId: ref("Users") });
    const message = `Resource of type '${delivery.type}' with identifier '${poolId}' already exists.`;
    const onCreate = fails(handlerReason(message, "AlreadyExists", world.random));
    world.ago(days(25));
    const stack = createStack(
      world,
      "sign-in",
      revised(base, { LogDelivery: { ...delivery, physicalId: poolId } }),
    );
    world.ago(minutes(55));
    updateStack(world, stack, revised(base, { UsersLogDelivery: { ...delivery, onCreate } }));
  },
};
