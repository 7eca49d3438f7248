import type { Actor } from "../model/identities.ts";
import type { ApiCall } from "../model/spec.ts";
import type { Stack } from "../model/stack.ts";
import { minutes } from "../model/time.ts";
import type { World } from "../model/world.ts";

const SCANNER: Actor = { role: "SecurityScanner", name: "nightly-scan" };
const POLLER: Actor = {
  role: "OtherTeamDeploy",
  name: "AWSCloudFormation",
  invokedBy: "cloudformation.amazonaws.com",
};
const OTHER_BUCKET = { bucketName: "other-team-reports" };

/** Ordinary traffic, with the harmless errors and unrelated changes that could mislead a search. */
const NOISE: [Actor, ApiCall][] = [
  [SCANNER, { service: "ec2", name: "DescribeInstances", parameters: {} }],
  [SCANNER, { service: "ec2", name: "DescribeSecurityGroups", parameters: {} }],
  [SCANNER, { service: "kms", name: "GetKeyPolicy", code: "AccessDenied" }],
  [
    POLLER,
    {
      service: "s3",
      name: "GetBucketPolicy",
      parameters: OTHER_BUCKET,
      code: "NoSuchBucketPolicy",
      message: "The bucket policy does not exist",
    },
  ],
  [
    POLLER,
    {
      service: "s3",
      name: "GetBucketTagging",
      parameters: OTHER_BUCKET,
      code: "NoSuchTagSet",
      message: "The TagSet does not exist",
    },
  ],
  [
    { role: "ReportWorker", name: "report-worker" },
    { service: "logs", name: "CreateLogStream", parameters: { logGroupName: "/aws/lambda/report-worker" } },
  ],
  [
    { role: "Developer", name: "sam" },
    { service: "ec2", name: "DeleteSnapshot", parameters: { snapshotId: "snap-0a51c7e93b2d4f680" } },
  ],
];

/** Scatters `count` records over the two minutes either side of `time`. */
export function addNoiseAround(world: World, region: string, time: number, count: number): void {
  for (let added = 0; added < count; added += NOISE.length) {
    for (const [actor, call] of NOISE.slice(0, count - added)) {
      world.trail.record(call, actor, region, time + minutes(world.random.between(-2, 2)));
    }
  }
}

/** Surrounds the creation and the newest event of each root stack. */
export function addNoise(world: World, stacks: Stack[]): void {
  for (const { parent, region, createdAt, events } of stacks) {
    if (parent) continue;
    addNoiseAround(world, region, createdAt, NOISE.length);
    addNoiseAround(world, region, events.at(-1)?.time ?? createdAt, NOISE.length);
  }
}
