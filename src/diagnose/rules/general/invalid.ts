import { change, inspect, lookAtResource, note } from "../advice.ts";
import {
  allOf,
  anyOf,
  hasCode,
  hasHandlerCode,
  hasHttpStatus,
  isDelete,
  isRevert,
  not,
  says,
} from "../match.ts";
import type { Explanation, Rule, Subject } from "../rule.ts";
import { SKIP_AND_ALIGN } from "../stock-advice.ts";
import { excerpt } from "../unrecognised.ts";
import { kind } from "./kind.ts";

const CHECK_EARLY = "Run cfn-lint in CI, and deploy to a test stack first.";

function explainInvalid(subject: Subject): Explanation {
  const words = excerpt(subject.reason.message.replace(/^Invalid request provided: /, ""));
  if (isDelete(subject)) {
    return {
      summary: `AWS rejected the delete as invalid: ${words}`,
      outlook: "repairable",
      steps: [
        inspect(
          "Check whether it exists. The bad value that failed a create can fail its delete too.",
          lookAtResource(subject),
        ),
        note("If it was never created there is nothing to clean: retain it."),
      ],
      prevention: [CHECK_EARLY],
    };
  }
  if (isRevert(subject)) {
    return {
      summary: `AWS no longer accepts the previous configuration: ${words}`,
      outlook: "repairable",
      steps: [
        inspect("Compare the resource as it is now with the last good template.", lookAtResource(subject)),
        change("If something was changed by hand, change it back and continue the rollback."),
        { ...SKIP_AND_ALIGN, text: `Otherwise: ${SKIP_AND_ALIGN.text}` },
      ],
      prevention: ["Check for drift before an update: a rollback assumes that nothing was changed by hand."],
    };
  }
  return {
    summary: `AWS rejected a value in the template or its parameters: ${words}`,
    outlook: "repairable",
    steps: [
      inspect(
        "Find the property that the message names, and see what it resolves to. The failed event records the values sent.",
      ),
      change("Correct it, and deploy again. A plain retry fails the same way."),
    ],
    prevention: [CHECK_EARLY],
  };
}

export const INVALID_RULES: Rule[] = kind("invalid-configuration", explainInvalid, {
  formula: {
    matches: says(
      /\b(?:model|properties|property|schema) validation fail|\bvalidation errors? detected|\bfailed to satisfy constraint/,
      /\btemplate format error|\btemplate error: .{0,80}(?:fn::|mapping|variable|condition|every|if specified)/,
      /\bencountered unsupported propert|\bextraneous key|\bvalue of property \S{1,80} must be|\bcircular dependenc|\bunresolved resource dependencies/,
      /\bparameters?:? \[[^\]]{1,600}\] (?:must have values|do not exist in the template)|\brequires capabilities/,
      /\bwill not allow you to update the key policy|\binvalid (?:state machine definition|serverless application)/,
      /\boutput '?\S{1,200} not found in stack/,
    ),
    examples: [
      "Model validation failed (#: required key [Timeout] not found)",
      "1 validation error detected: Value '1200' at 'timeout' failed to satisfy constraint: Member must have value less than or equal to 900",
      "Parameters: [Stage] do not exist in the template",
    ],
    nearMisses: ["Template error: IAM role shop-worker doesn't exist"],
  },
  code: {
    matches: anyOf(
      hasCode(
        /Malformed|^Missing(?:Required)?Param|InvalidParameterCombination|^Serialization|InvalidDefinition/,
      ),
      says(
        /\b(?:must|should) (?:not |only |either |also |all )?(?:be|have|contain|match|start|begin|end|specify|provide|include|use|define|equal|belong|exist|satisfy|consist|set|supply|conform)\b/,
        /\b(?:is|are) (?:a )?(?:required|mandatory)|\b(?:missing|requires?) (?:\w{1,12} )?(?:required|parameter|property|field|value|attribute)/,
        /\bcannot (?:be (?:empty|null|blank|used|specified|set|combined|greater|less|longer|larger)|specify|contain|have|use)\b/,
        /\b(?:can|may) only\b|\bmutually exclusive|\bonly (?:supported|valid|allowed)|\bnot a valid|\b(?:is|are) not valid|\bmalformed|\bsyntax error/,
      ),
    ),
    examples: [
      "At least two subnets in two different Availability Zones must be specified",
      { status: "DELETE_FAILED", reason: "Name must match the pattern [a-z]+" },
      { phase: "rollback", reason: "Desired capacity must be between the minimum and the maximum size" },
    ],
    nearMisses: ["The instance must be in the available state"],
  },
  hint: {
    // A refused delete has no bad property behind it, so these signs say nothing there.
    matches: allOf(
      not(anyOf(isDelete, says(/\b(?:cannot|could not|unable to|failed to) (?:be )?delete/))),
      anyOf(
        says(
          /\b(?:invalid|illegal|incorrect|incompatible|unsupported|unrecognized|inconsistent|mismatch|duplicated?|overlap\w{0,4}|missing|required?|requires|validation|expect(?:ed|ing))\b/,
          /\bnot (?:currently )?(?:supported|support|allowed|allow|permitted|valid|compatible|match|recognized|specified|provided|defined|available in)\b/,
          /\b(?:prohibited|reserved|ambiguous(?:ly)?|parsing|parse error|syntax|misconfigured|contains (?:one or more )?errors)\b|\bnot (?:well formed|eligible|applicable|accepted|recognizable)/,
          /\bdoes not (?:apply|cover|lie|automatically|meet|enable|conform|satisfy|belong|contain|correspond|specify|accept|have an?|exist in)\b|\bdo not (?:provide|specify|use|match|meet)\b/,
          /\b(?:is|are) (?:less|smaller|greater|larger|lower|higher|longer|shorter) than|\b(?:in|to) different (?:vpcs?|networks|regions|accounts|availability zones)/,
          /\bwill not change|\bno (?:updates|changes|modifications) (?:are|were) |\bno default vpc|\bexists for (?:the )?given values/,
          /\bcannot (?:be )?(?:attached|prefixed|applied|enabled|assigned|associated|start|begin|end|include|enable|set|exceed)\b|\bwhich is not\b|\bcannot (?:scale|reference)\b|\bcannot be \w{1,20} (?:along |together )?with\b|\bcan \w{1,12} only\b|\bplease (?:specify|provide|use|choose|select)\b|\b(?:use|using) the \w{1,40} api\b/,
          /\b(?:unable to|could not|cannot|failed to) (?:parse|unzip|deserialize|resolve|validate)|\btoo (?:long|short|large|small)|\bout of (?:range|bounds)/,
          /\bunknown (?:\w{1,12} )?(?:parameter|property|field|attribute|type|key|option)|\bat (?:least|most) (?:one|two|\d)|\bexactly one|\bmust\b/,
        ),
        hasCode(
          /Invalid|Validation|BadRequest|Illegal|Unsupported|NotSupported|NotValid|Incompatible|Mismatch|Required|TooLong|Unprocessable|InsufficientCapabilities|^ClientException/,
        ),
        allOf(
          says(/\w \w/),
          anyOf(
            hasHandlerCode("InvalidRequest", "InvalidTypeConfiguration", "NonCompliant"),
            hasHttpStatus(400, 422),
          ),
        ),
      ),
    ),
    examples: [
      "Invalid cron expression",
      "Pick a shorter window (Service: Backup, Status Code: 400, Request ID: null)",
    ],
    nearMisses: [
      { status: "DELETE_FAILED", reason: "Not now (Service: Backup, Status Code: 400, Request ID: null)" },
    ],
  },
});
