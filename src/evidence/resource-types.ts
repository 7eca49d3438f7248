const typesOf = (byService: Record<string, string>): ReadonlySet<string> =>
  new Set(
    Object.entries(byService).flatMap(([service, names]) =>
      names.split(" ").map((name) => `AWS::${service}::${name}`),
    ),
  );

/** Types whose deletion loses something that a new deployment cannot bring back. */
const HOLDS_DATA = typesOf({
  AmazonMQ: "Broker",
  Backup: "BackupVault",
  Cassandra: "Keyspace Table",
  CloudTrail: "EventDataStore",
  CodeArtifact: "Repository",
  CodeCommit: "Repository",
  Cognito: "UserPool IdentityPool",
  DocDB: "DBCluster",
  DocDBElastic: "Cluster",
  DSQL: "Cluster",
  DynamoDB: "Table GlobalTable",
  EC2: "Instance Volume",
  ECR: "Repository PublicRepository",
  EFS: "FileSystem",
  EKS: "Cluster",
  ElastiCache: "CacheCluster ReplicationGroup ServerlessCache",
  Elasticsearch: "Domain",
  EMR: "Cluster",
  FSx: "FileSystem Volume",
  Glue: "Database Table",
  Kinesis: "Stream",
  KMS: "Key ReplicaKey",
  Logs: "LogGroup",
  MemoryDB: "Cluster",
  MSK: "Cluster ServerlessCluster",
  Neptune: "DBCluster",
  OpenSearchServerless: "Collection",
  OpenSearchService: "Domain",
  QLDB: "Ledger",
  RDS: "DBCluster DBInstance",
  Redshift: "Cluster",
  RedshiftServerless: "Namespace",
  Route53: "HostedZone",
  S3: "Bucket",
  S3Express: "DirectoryBucket",
  S3Tables: "TableBucket Table",
  SecretsManager: "Secret",
  SQS: "Queue",
  SSM: "Parameter",
  Timestream: "Database Table",
});

const TAKES_SNAPSHOT = typesOf({
  DocDB: "DBCluster",
  EC2: "Volume",
  ElastiCache: "CacheCluster ReplicationGroup",
  Neptune: "DBCluster",
  RDS: "DBCluster DBInstance",
  Redshift: "Cluster",
});

export const holdsData = (type: string | null): boolean => HOLDS_DATA.has(type ?? "");
export const takesSnapshot = (type: string | null): boolean => TAKES_SNAPSHOT.has(type ?? "");
