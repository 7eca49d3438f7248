import { DescribeRegionsCommand, EC2Client } from "@aws-sdk/client-ec2";
import { attempt } from "./attempt.ts";
import type { Connection } from "./connect.ts";

/** The commercial, China and GovCloud partitions, for callers who may not ask EC2. */
const PARTITIONS = [
  `af-south-1 ap-east-1 ap-east-2 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-south-1
   ap-south-2 ap-southeast-1 ap-southeast-2 ap-southeast-3 ap-southeast-4 ap-southeast-5
   ap-southeast-6 ap-southeast-7 ca-central-1 ca-west-1 eu-central-1 eu-central-2 eu-north-1
   eu-south-1 eu-south-2 eu-west-1 eu-west-2 eu-west-3 il-central-1 me-central-1 me-south-1
   me-west-1 mx-central-1 sa-east-1 sa-west-1 us-east-1 us-east-2 us-west-1 us-west-2`,
  `cn-north-1 cn-northwest-1`,
  `us-gov-east-1 us-gov-west-1`,
].map((names) => names.split(/\s+/));

/** The account's enabled regions or, failing that, every region of its partition. */
export async function regionsOf(connection: Connection): Promise<string[]> {
  const home = connection.config.region;
  const client = new EC2Client(connection.configFor("ec2"));
  const result = await attempt(connection, "ec2:DescribeRegions", () =>
    client.send(new DescribeRegionsCommand({})),
  );
  const enabled = result.ok ? (result.value.Regions ?? []).flatMap(({ RegionName }) => RegionName ?? []) : [];
  if (enabled.length > 0) return enabled.sort();
  return PARTITIONS.find((regions) => regions.includes(home)) ?? [home];
}
