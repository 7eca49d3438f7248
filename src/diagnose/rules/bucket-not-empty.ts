import { usableId } from "../../evidence/ids.ts";
import type { Rule } from "./rule.ts";

export const bucketNotEmpty: Rule = {
  id: "bucket-not-empty",
  cause: "not-empty",
  layer: "specific",
  specificity: 100,
  matches: ({ reason }) => /bucket you tried to delete is not empty/i.test(reason.message),
  explain({ physicalId }) {
    const bucket = usableId(physicalId);
    return {
      summary: "The bucket still holds objects, and CloudFormation deletes only empty buckets.",
      outlook: "repairable",
      steps: [
        {
          purpose: "inspect",
          text: "See what is inside, old versions and delete markers included.",
          commands: bucket
            ? [["s3api", "list-object-versions", "--bucket", bucket, "--max-items", "20"]]
            : [],
        },
        {
          purpose: "change",
          text: "Empty it only if none of it is needed.",
          commands: [],
          destructive: true,
        },
      ],
      prevention: ["Give a bucket that holds real data `DeletionPolicy: Retain`."],
    };
  },
  examples: [{ reason: "The bucket you tried to delete is not empty" }],
  nearMisses: [{ reason: "The specified bucket does not exist" }],
};
