import { text } from "node:stream/consumers";
import { classify } from "../../diagnose/classify.ts";
import { Problem } from "../../evidence/problem.ts";
import { cleanText, textOrNull } from "../../evidence/text.ts";
import { explanationJson, explanationText } from "../../report/explanation.ts";
import type { Run } from "../flags.ts";
import { print, printJson, textStyle } from "../output.ts";

export const run: Run = async (argument = "", flags) => {
  const reason = cleanText(argument === "-" ? await text(process.stdin) : argument);
  if (!reason)
    throw new Problem("The message is empty.", "Give the failed resource's status reason, in single quotes.");
  const answer = classify({ reason, type: textOrNull(flags.type) });
  if (flags.json) printJson(explanationJson(answer));
  else print(explanationText(answer, textStyle()));
  return 0;
};
