import { InvalidArgumentError, Option } from "commander";

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function port(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("Give 0 to 65535.");
  return Number(value);
}

export const CONNECTION = [
  new Option("--profile <name>", "the AWS profile"),
  new Option("--region <region>", "the AWS region"),
  new Option("--endpoint-url <url>", "send every request here instead of to AWS"),
];

export const SHAPING = [
  new Option("--keep <id>", "also keep this resource in a delete (repeatable)").argParser(repeated),
  new Option("--release <id>", "let go of one that unstick would keep (repeatable)").argParser(repeated),
  new Option("--skip <id>", "skip exactly these in a rollback (repeatable)").argParser(repeated),
  new Option("--role-arn <arn>", "make the call with this role; it stays on the stack"),
  new Option("--runbook <file>", "your team's notes and rules (or UNSTICK_RUNBOOK)"),
];

export const FILE = new Option(
  "--file <file>",
  "read saved or pasted material; - is stdin (repeatable)",
).argParser(repeated);
export const JSON_OUTPUT = new Option("--json", "print JSON");
export const READ_ONLY = new Option("--read-only", "disable every change");
export const PORT = new Option("--port <port>", "the port for --serve").argParser(port);
