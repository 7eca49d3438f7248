import { CloudFormation, paginateDescribeStackEvents } from "@aws-sdk/client-cloudformation";
import { CloudTrail } from "@aws-sdk/client-cloudtrail";
import { STS } from "@aws-sdk/client-sts";
import { onTestFinished } from "vitest";
import { type SandboxOptions, startSandbox } from "../../src/sandbox/index.ts";

/** A sandbox for one test, with real SDK clients that do not retry. */
export async function connect(scenario: SandboxOptions["scenario"], options: Partial<SandboxOptions> = {}) {
  const sandbox = await startSandbox({ scenario, lookupsPerSecond: Infinity, ...options });
  onTestFinished(() => sandbox.close());
  const config = { ...sandbox.clientConfig, maxAttempts: 1 };
  const cfn = new CloudFormation(config);
  const { world } = sandbox;

  const describe = async (StackName: string) => (await cfn.describeStacks({ StackName })).Stacks[0];

  /** The stack once everything that runs has ended. */
  async function settled(name: string) {
    await world.settled();
    return describe(world.stack(name).id);
  }

  async function events(name: string) {
    const all = [];
    for await (const page of paginateDescribeStackEvents(
      { client: cfn },
      { StackName: world.stack(name).id },
    )) {
      all.push(...page.StackEvents);
    }
    return all;
  }

  async function statuses(name: string) {
    const { StackResourceSummaries } = await cfn.listStackResources({ StackName: world.stack(name).id });
    return Object.fromEntries(
      StackResourceSummaries.map((each) => [each.LogicalResourceId, each.ResourceStatus]),
    );
  }

  const destroyed = () => world.destroyed.map(({ logicalId }) => logicalId).sort();
  return {
    sandbox,
    world,
    config,
    cfn,
    trail: new CloudTrail(config),
    sts: new STS(config),
    describe,
    settled,
    events,
    statuses,
    destroyed,
  };
}
