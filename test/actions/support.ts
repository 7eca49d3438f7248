import { createStack, deleteStack, findScenario, updateStack } from "../../src/sandbox/index.ts";
import { assessed, sandboxFor } from "../support/live.ts";

export const look = async (id, options) =>
  assessed(await sandboxFor(id), findScenario(id).stackName, options);

export const fatesOf = ({ next }) =>
  Object.fromEntries(next.effects.map(({ resource, fate }) => [resource.logicalId, fate]));
export const inputOf = ({ next }) => next.request.input;
export const recommendedIn = ({ options }) => options.find(({ recommended }) => recommended);
export const callsIn = ({ options }) => options.filter(({ next }) => next?.kind === "call");

export const fails = (fail) => () => ({ fail });
export const refuses = fails("It refuses to be deleted.");
export const queue = (rest = {}) => ({ type: "AWS::SQS::Queue", ...rest });

/** A sandbox with one stack, `app`, to which `then` has happened. */
export const appWith = (resources, then, settings = {}) =>
  sandboxFor({
    id: "custom",
    stackName: "app",
    build: (world) => {
      world.ago(3_600_000);
      then(world, createStack(world, "app", { format: "yaml", resources }, settings));
    },
  });

export const failedDelete = (resources, settings) => appWith(resources, deleteStack, settings);
export const updated = (before, after) =>
  appWith(before, (world, stack) => {
    world.later(60_000);
    updateStack(world, stack, { resources: after });
  });
