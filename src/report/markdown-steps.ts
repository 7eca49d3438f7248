import type { Api, CallStep } from "../actions/types.ts";
import { isStackName, parseStackArn } from "../evidence/ids.ts";
import type { Command } from "../evidence/seen.ts";
import type { Evidence } from "../evidence/types.ts";
import { adviceSteps, effectsTable } from "./markdown-parts.ts";
import { bullets, code, fenced, numbered, plain } from "./markdown-syntax.ts";
import type { OptionView, PreviewView, View } from "./types.ts";
import { shellLines } from "./wording.ts";

const GOALS: Readonly<Record<Api, string>> = {
  DeleteStack: "`DELETE_COMPLETE`",
  ContinueUpdateRollback: "`UPDATE_ROLLBACK_COMPLETE`",
  RollbackStack: "a status that ends in `_COMPLETE`",
  CancelUpdateStack: "`UPDATE_ROLLBACK_COMPLETE`",
};

const query = (operation: string, stack: string, expression: string): Command => [
  "cloudformation",
  operation,
  "--stack-name",
  stack,
  "--query",
  expression,
];
const statusCommand = (stack: string): Command => [
  ...query("describe-stacks", stack, "Stacks[0].StackStatus"),
  "--output",
  "text",
];
const eventsCommand = (stack: string, count: number): Command => [
  ...query(
    "describe-stack-events",
    stack,
    "StackEvents[].[Timestamp,LogicalResourceId,ResourceStatus,ResourceStatusReason]",
  ),
  "--max-items",
  String(count),
];

const shell = (command: Command, evidence: Evidence): string[] =>
  fenced("sh", shellLines([command], evidence));

/** By hand, nothing checks that the preview still holds, so the reader must. */
export function firstChecks(
  { context, status, verdict }: View,
  evidence: Evidence,
  since: string | null,
): string[] {
  const stack = context.arn ?? context.stack;
  const addressable = parseStackArn(stack) !== null || isStackName(stack);
  const expected = `${code(status ?? "")}${since ? ` at ${since}` : ""}`;
  const moved =
    verdict === "in-progress"
      ? `Check that the stack is still in the operation described here, which showed ${expected}.`
      : `Check that the stack has not moved: its newest event should be ${expected}.`;
  return numbered([
    [
      `Check that you are in ${context.account ? `account ${code(context.account)}` : "the stack's account"}.`,
      ...shell(["sts", "get-caller-identity"], evidence),
    ],
    ...(addressable && status
      ? [
          [
            `${moved} If not, stop: what follows is out of date.`,
            ...shell(eventsCommand(stack, verdict === "in-progress" ? 10 : 1), evidence),
          ],
        ]
      : []),
  ]);
}

function callChecks({ request: { api, input } }: CallStep, evidence: Evidence): string[][] {
  const byName =
    api === "DeleteStack" && !parseStackArn(input.StackName) ? ", or that the stack does not exist" : "";
  return [
    [
      `Repeat this until it says ${GOALS[api]}${byName}. For the first seconds it may still give the old status.`,
      ...shell(statusCommand(input.StackName), evidence),
    ],
    [
      "If it ends in `_FAILED` instead, read why before you try anything else. The other previews here no longer hold.",
      ...shell(eventsCommand(input.StackName, 20), evidence),
    ],
  ];
}

function changeSteps({ option: { next } }: OptionView, preview: PreviewView, evidence: Evidence): string[][] {
  const { countLine, effects, warnings, commands, apply } = preview;
  const toFetch = next?.kind === "call" ? commands.slice(0, -1) : [];
  return [
    ...(toFetch.length > 0
      ? [
          [
            "**The preview is incomplete.** Fetch the rest, and count as destroyed whatever it lists that is not kept.",
            ...fenced("sh", toFetch),
          ],
        ]
      : []),
    [`Read what it does: **${countLine}**.`, ...effectsTable(effects), ...bullets(warnings.map(plain))],
    [
      "Run it.",
      ...fenced("sh", commands.slice(toFetch.length)),
      ...(apply
        ? [
            "Or, where unstick is installed, have the preview checked again just before it is sent:",
            ...fenced("sh", [apply]),
          ]
        : []),
    ],
    ...(next?.kind === "call"
      ? callChecks(next, evidence)
      : [
          [
            "Check that every command ended without an error. The stack itself has not changed: trying it again is a separate step.",
          ],
        ]),
  ];
}

export function optionBlocks(view: OptionView, letter: string, evidence: Evidence): string[] {
  const { title, detail, recommended, blocked, preview, checklist, kind, gist } = view;
  const heading = `### ${letter}. ${plain(title)}${recommended ? " (recommended)" : blocked ? " (blocked)" : ""}`;
  if (blocked) {
    return [
      heading,
      `**Do not do this.** ${plain(blocked.because)}`,
      `To unblock it: ${plain(blocked.unblock)}`,
      ...fenced("sh", blocked.commands),
    ];
  }
  const until = kind === "wait" && gist.startsWith("until") ? `Wait ${gist}. ` : "";
  return [
    heading,
    `${until}${plain(detail)}`,
    ...numbered(preview ? changeSteps(view, preview, evidence) : adviceSteps(checklist)),
  ];
}
