import type { Command } from "./seen.ts";

/** An AWS CLI command about one stack. */
export function stackCommand(operation: string, stack: string, ...flags: string[]): Command {
  return ["cloudformation", operation, "--stack-name", stack, ...flags];
}
