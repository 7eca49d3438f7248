import { fillsWith } from "../services/buckets.ts";
import {
  aws,
  createStack,
  days,
  deleteStack,
  minutes,
  nested,
  type ResourceSpec,
  revised,
  type Scenario,
  type StackSpec,
  updateStack,
} from "./kit.ts";

export interface Size {
  children: number;
  resourcesPerChild: number;
  /** At least this many events of successful updates precede the incident, in the root and its first child. */
  olderEvents?: number;
}

function numbered(
  prefix: string,
  count: number,
  make: (index: number) => ResourceSpec,
): StackSpec["resources"] {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${prefix}${index + 1}`, make(index)]),
  );
}

/** A full bucket that depends on every queue, so that the failed delete leaves all of them to preview. */
function service(index: number, resourceCount: number, revision: number): ResourceSpec {
  const queues = numbered("Queue", resourceCount - 1, () =>
    aws("SQS::Queue", { DelaySeconds: revision % 900 }),
  );
  const physicalId = `large-data-${index + 1}`;
  const onCreate = fillsWith(["data.json"]);
  const Data = aws("S3::Bucket", undefined, { physicalId, dependsOn: Object.keys(queues), onCreate });
  return nested({ resources: { ...queues, Data } });
}

/** A failed delete of any size, for measuring. */
export function largeScenario({ children, resourcesPerChild, olderEvents = 0 }: Size): Scenario {
  return {
    id: "large",
    title: "A very large stack",
    story: `Each of ${children} nested stacks is held by a full bucket.`,
    stackName: "large",
    build(world) {
      const spec = {
        resources: numbered("Service", children, (index) => service(index, resourcesPerChild, 0)),
      };
      world.ago(days(400));
      const stack = createStack(world, "large", spec);
      const busy = [stack, world.stack(world.resource("large", "Service1").physicalId)];
      const countEvents = (): number => busy.reduce((sum, { events }) => sum + events.length, 0);
      const target = countEvents() + olderEvents;
      for (let revision = 1; countEvents() < target; revision++) {
        world.later(minutes(10));
        updateStack(world, stack, revised(spec, { Service1: service(0, resourcesPerChild, revision) }));
      }
      world.ago(minutes(30));
      deleteStack(world, stack);
    },
  };
}
