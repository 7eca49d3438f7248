import { shellText } from "../actions/shell.ts";
import type { Classification } from "../diagnose/classify.ts";
import type { JsonObject } from "../evidence/json.ts";
import { Page, type TextStyle } from "./terminal.ts";
import { printAdvice } from "./text-findings.ts";
import type { AdviceView } from "./types.ts";

const NOWHERE = { region: null, profile: null, endpointUrl: null };

const stepsOf = ({ remedy }: Classification): AdviceView[] =>
  remedy.steps.map(({ purpose, text, commands, destructive = false }) => ({
    purpose,
    text,
    destructive,
    done: false,
    commands: commands.map((command) => shellText(command, NOWHERE)),
  }));

export function explanationJson(answer: Classification): JsonObject {
  const { cause, innerCause, summary, rule, remedy } = answer;
  const steps = stepsOf(answer).map(({ done: _, ...step }) => step);
  const advice = [...steps.map(({ text, commands }) => [text, ...commands].join("\n")), ...remedy.prevention];
  return { schemaVersion: 1, cause, innerCause, summary, advice, steps, prevention: remedy.prevention, rule };
}

export function explanationText(answer: Classification, style: TextStyle): string {
  const { cause, innerCause, summary, rule, remedy } = answer;
  const page = new Page(style);
  page.say("", summary, "strong");
  const layer = rule ? ` (from a ${rule.layer} rule)` : "";
  page.say("", `Cause: ${cause}${innerCause ? `, and inside it ${innerCause}` : ""}${layer}`, "quiet");
  if (remedy.steps.length > 0) page.heading("What to do");
  printAdvice(page, "  ", stepsOf(answer));
  if (remedy.prevention.length > 0) page.heading("So that it does not happen again");
  for (const text of remedy.prevention) page.say("  - ", text);
  return page.toString();
}
