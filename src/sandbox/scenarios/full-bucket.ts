import { emptyByHand, numberedKeys, putObjects } from "../services/buckets.ts";
import { aws, createStack, days, deleteStack, getAtt, minutes, ref, role, type Scenario } from "./kit.ts";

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
          { physicalId: "shop-assets" },
        ),
        ResizerRole: role("lambda"),
        Resizer: aws("Lambda::Function", {
          Role: getAtt("ResizerRole"),
          Environment: { Variables: { BUCKET: ref("Assets") } },
        }),
      },
    });
    const pictures = numberedKeys("products/", 1200, ".jpg");
    putObjects(world, "shop-assets", pictures, 310_000);
    world.ago(days(2));
    putObjects(world, "shop-assets", pictures.slice(0, 180), 290_000);
    putObjects(world, "shop-assets", pictures.slice(-40), null);
    world.ago(minutes(25));
    deleteStack(world, stack);
  },
  fix: (world) => emptyByHand(world, "shop-assets"),
};
