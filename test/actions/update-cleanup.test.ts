import { expect, test } from "vitest";
import { minutes, updateStack } from "../../src/sandbox/index.ts";
import { assessed, optionIn, sandboxFor } from "../support/live.ts";
import { appWith, queue } from "./support.ts";

test("answering a custom resource that an update dropped previews that clean-up, not a rollback", async () => {
  const { resources } = (await sandboxFor("hung-custom-resource")).world.stack("search").spec;
  const { Index, ...provider } = resources;
  const before = { ...resources, Jobs: queue({ physicalId: "old" }), Dropped: queue() };
  const sandbox = await appWith(
    { ...before, Index: { ...Index, dependsOn: ["Dropped", "Jobs"] } },
    (world, stack) => {
      world.ago(minutes(20));
      updateStack(world, stack, {
        resources: { ...provider, Jobs: queue({ physicalId: "new" }), Added: queue() },
      });
    },
  );
  const assessment = await assessed(sandbox, "app");
  expect(assessment.diagnosis.status).toBe("UPDATE_COMPLETE_CLEANUP_IN_PROGRESS");
  const { blocked, next } = optionIn(assessment, "answer-custom-resource");
  expect(blocked).toBeNull();
  expect(next.effects.at(-1).physicalId).toBe("old");
  expect(next.effects.map(({ resource, fate }) => [resource.logicalId, fate])).toEqual([
    ["Index", "unknown"],
    ["Dropped", "unknown"],
    ["Jobs", "destroyed"],
  ]);
});
