import { Problem } from "../../evidence/problem.ts";
import { scanFleet } from "../../recovery/fleet.ts";
import { fleetJson, fleetText } from "../../report/fleet.ts";
import { terminalMfa } from "../ask-mfa.ts";
import type { Run } from "../flags.ts";
import { fleetReaders } from "../fleet-readers.ts";
import { print, printJson } from "../output.ts";

export const run: Run = async (_argument, flags) => {
  const readers = await fleetReaders(flags, { askMfa: terminalMfa() });
  const fleet = await scanFleet(readers, () => {});
  const unlisted = fleet.gaps.filter(({ detail }) => detail === "cloudformation:ListStacks");
  const blind = unlisted.length === readers.length && fleet.stacks.length === 0 ? unlisted[0] : undefined;

  if (flags.json) {
    printJson(fleetJson(fleet));
  } else if (!blind) {
    const targets = readers.map(({ target }) => target);
    const width = process.stdout.isTTY ? process.stdout.columns : null;
    print(fleetText(fleet, { targets, now: new Date().toISOString(), width }));
  }
  // An empty list must not pass for good news when nothing could be read.
  if (blind) {
    const next =
      blind.why === "denied" ? `Allow ${blind.detail}: \`unstick policy\` prints the policy.` : "Try again.";
    throw new Problem(`No stacks could be listed. ${blind.message}`, blind.next ?? next);
  }
  return 0;
};
