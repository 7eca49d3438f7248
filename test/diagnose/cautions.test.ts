import { expect, test } from "vitest";
import { aws, createStack, minutes } from "../../src/sandbox/scenarios/kit.ts";
import { assessed, sandboxFor } from "../support/live.ts";

const PRODUCT = "arn:aws:servicecatalog:us-east-1:111122223333:stack/queue/pp-abcdefghijklm";

test.each([
  ["StackSet-baseline-0a1b2c3d-1111-2222-3333-444455556666", {}, [/^The StackSet baseline owns/]],
  ["SC-111122223333-pp-abcdefghijklm", {}, [/^Service Catalog owns this stack,/]],
  ["queue", { "aws:servicecatalog:provisionedProductArn": PRODUCT }, [/^Service Catalog owns.*pp-abc/]],
  ["StackSet-tools", {}, []],
])("%s says who else manages it", async (stackName, tags, cautions) => {
  const build = (world) => {
    world.ago(minutes(30));
    createStack(world, stackName, { resources: { Jobs: aws("SQS::Queue", {}) } }, { tags });
  };
  const sandbox = await sandboxFor({ id: "managed", title: "", story: "", stackName, build });
  const { diagnosis } = await assessed(sandbox, stackName);
  expect(diagnosis.cautions).toEqual(cautions.map((caution) => expect.stringMatching(caution)));
});
