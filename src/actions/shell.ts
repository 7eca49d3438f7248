import { join } from "shlex";
import type { Command } from "../evidence/seen.ts";
import type { Target } from "../evidence/types.ts";

/** The one place where an AWS CLI command becomes text, quoted for a POSIX shell. */
export function shellText(command: Command, target: Target): string {
  const flags = {
    "--region": target.region,
    "--profile": target.profile,
    "--endpoint-url": target.serviceEndpoints?.[command[0] ?? ""] ?? target.endpointUrl,
  };
  const added = Object.entries(flags).flatMap(([flag, value]) =>
    value && !command.includes(flag) ? [flag, value] : [],
  );
  return join(["aws", ...command, ...added]);
}
