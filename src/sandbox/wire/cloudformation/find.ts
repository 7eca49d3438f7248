import { validationError } from "../../model/errors.ts";
import type { Stack } from "../../model/stack.ts";
import { days } from "../../model/time.ts";
import { currentView, staleView, type View } from "../../model/view.ts";
import type { World } from "../../model/world.ts";
import { requiredText } from "../params.ts";
import type { ServiceRequest } from "../service.ts";

export interface Handler {
  parameters: string[];
  answer: (request: ServiceRequest, world: World) => object | undefined;
}

/** The region's stacks. A deleted one is remembered for 90 days. */
export function stacksIn(world: World, region: string): Stack[] {
  const isForgotten = ({ status, deletedAt = 0 }: Stack): boolean =>
    status === "DELETE_COMPLETE" && deletedAt < world.now() - days(90);
  return world.stacks.filter((stack) => stack.region === region && !isForgotten(stack));
}

/** A name finds only a stack that has not been deleted. */
export function findStack({ params, region }: ServiceRequest, world: World): Stack | undefined {
  const wanted = requiredText(params, "StackName");
  return stacksIn(world, region).find(
    ({ id, name, status }) => id === wanted || (name === wanted && status !== "DELETE_COMPLETE"),
  );
}

export function requireStack(
  request: ServiceRequest,
  world: World,
  wording: "with id" | "bracketed" = "with id",
): Stack {
  const stack = findStack(request, world);
  if (stack) return stack;
  const name = request.params.StackName;
  throw validationError(`Stack ${wording === "with id" ? `with id ${name}` : `[${name}]`} does not exist`);
}

export function viewOf({ stale }: ServiceRequest, world: World, stack: Stack): View {
  return stale ? staleView(world, stack) : currentView(stack);
}
