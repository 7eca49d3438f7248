import {
  aws,
  bucketNotEmpty,
  createStack,
  days,
  deleteStack,
  getAtt,
  minutes,
  obstacle,
  ref,
  role,
  type Scenario,
} from "./kit.ts";

const objects = obstacle("shop");

export const fullBucket: Scenario = {
  id: "full-bucket",
  title: "The bucket is not empty",
  story:
    "The delete stopped at a bucket that still holds objects. Its encryption key is next in line, and the objects are unreadable without it.",
  stackName: "shop",
  build(world) {
    const encryption = {
      ServerSideEncryptionByDefault: { SSEAlgorithm: "aws:kms", KMSMasterKeyID: getAtt("AssetsKey") },
    };
    world.ago(days(30));
    const stack = createStack(world, "shop", {
      resources: {
        AssetsKey: aws("KMS::Key", { EnableKeyRotation: true }),
        Assets: aws(
          "S3::Bucket",
          {
            BucketName: "shop-assets",
            BucketEncryption: { ServerSideEncryptionConfiguration: [encryption] },
          },
          { physicalId: "shop-assets", onDelete: objects.fails(bucketNotEmpty("shop-assets")) },
        ),
        ResizerRole: role("lambda"),
        Resizer: aws("Lambda::Function", {
          Role: getAtt("ResizerRole"),
          Environment: { Variables: { BUCKET: ref("Assets") } },
        }),
      },
    });
    world.ago(minutes(25));
    deleteStack(world, stack);
  },
  fix: objects.clear,
};
