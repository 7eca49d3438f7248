import { ownershipOf } from "../diagnose/ownership.ts";
import { ownershipQueries } from "../diagnose/trail/plan.ts";
import { stackOf } from "../evidence/tree.ts";
import type { Evidence } from "../evidence/types.ts";
import { commandOf, isDelete, requestOf } from "./calls.ts";
import { digestOf } from "./digest.ts";
import { mayGo } from "./effect.ts";
import { effectsOf } from "./effects.ts";
import { fetchCommands } from "./fetch-commands.ts";
import { guardCall } from "./guards.ts";
import type { Block, Call, CallStep, Effect, Option, Situation, Step } from "./types.ts";
import { warningsFor } from "./warnings.ts";

export type Label = Pick<Option, "id" | "title" | "detail">;

export const optionOf = (label: Label, next: Step): Option => ({
  ...label,
  recommended: false,
  blocked: null,
  next,
  editable: null,
});
export const blockedOption = (label: Label, blocked: Block): Option => ({
  ...label,
  recommended: false,
  blocked,
  next: null,
  editable: null,
});

/** Whether CloudTrail has still to say who owns one of the resources. */
export function awaitsOwnership(evidence: Evidence, effects: readonly Effect[]): boolean {
  if (evidence.origin !== "live" || evidence.quick) return false;
  const answered = new Set(evidence.answers.map(({ query }) => query?.key));
  // A search that CloudTrail is too short-lived to answer is never made, so it is not waited for.
  const open = new Set(ownershipQueries(evidence).flatMap(({ key }) => (answered.has(key) ? [] : key)));
  return effects.some(({ resource }) =>
    ownershipOf(evidence, resource).queries.some(({ key }) => open.has(key)),
  );
}

/** The only way from a call to an option, so no call escapes its preview or the guards. */
export function callOption(situation: Situation, label: Label, bare: Call): Option {
  const { evidence, wishes } = situation;
  const call: Call =
    wishes.roleArn && bare.op !== "cancel-update" ? { ...bare, roleArn: wishes.roleArn } : bare;
  const stack = stackOf(evidence, call.stack);
  const effects = effectsOf(evidence, call);
  const proposal = { ...situation, call, stack, effects };
  const blocked = guardCall(proposal);
  if (blocked) return blockedOption(label, blocked);

  const request = requestOf(call);
  const toFetch = evidence.origin === "file" ? fetchCommands(evidence, stack) : [];
  const incomplete = toFetch.length > 0;
  const awaiting = awaitsOwnership(evidence, effects);
  const step: CallStep = {
    kind: "call",
    call,
    request,
    incomplete,
    commands: [...toFetch, commandOf(request)],
    effects,
    warnings: [
      ...(incomplete
        ? ["Preview incomplete: fetch the rest and diagnose again before you run the last command."]
        : []),
      ...warningsFor(proposal),
    ],
    confirmation:
      isDelete(call) || effects.some(mayGo) || stack.template.state !== "complete" ? "name" : "yes",
    digest: awaiting ? null : digestOf(evidence, request, effects),
    awaiting,
  };
  return optionOf(incomplete ? { ...label, title: `${label.title} (preview incomplete)` } : label, step);
}
