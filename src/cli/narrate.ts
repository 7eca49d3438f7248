import type { Progress } from "../recovery/types.ts";
import { tell } from "./output.ts";

const STAGES: Readonly<Record<Progress["stage"], string>> = {
  checking: "Checking that nothing has changed...",
  sending: "Sending...",
  watching: "Watching. Ctrl-C stops watching, not the operation.",
  reading: "Diagnosing again...",
};

/** Tells each piece of progress once, a line at a time. */
export function narrator(): (progress: Progress | null) => void {
  const told = new Map<string, string>();
  const say = (topic: string, line: string | null): void => {
    if (line && told.get(topic) !== line) tell(line);
    told.set(topic, line ?? "");
  };
  return (progress) => {
    if (!progress?.title) return;
    const { title, resumed, stage, note, cleanup, resources } = progress;
    say("title", resumed ? `Picking up an earlier step: ${title}` : title);
    say("stage", STAGES[stage]);
    say("note", note);
    say(
      "cleanup",
      cleanup && `  ${cleanup.done}${cleanup.total === null ? "" : ` of ${cleanup.total}`} ${cleanup.unit}`,
    );
    for (const { stackName, logicalId, status } of resources) {
      say(`${stackName} ${logicalId}`, `  ${status.padEnd(18)} ${logicalId} (${stackName})`);
    }
  };
}
