import { waitLead } from "../../report/option-view.ts";
import type { AdviceView } from "../../report/types.ts";
import { commandsLines } from "../command-lines.ts";
import { BLANK, item, type Line, paragraph, pointer, span, type Tone } from "../lines.ts";
import { listed, type Page } from "../page.ts";
import { screenOf } from "../store.ts";
import { adviceText, headline } from "./parts.ts";
import { type OptionContext, refreshing } from "./stack-context.ts";

type Entry = AdviceView & { id: string; ticked: boolean };

function toneOf({ ticked, destructive }: Entry, here: boolean): Tone {
  if (ticked) return "faint";
  if (destructive) return "warn";
  return here ? "strong" : "plain";
}

function entryLines(entry: Entry, here: boolean, width: number): Line[] {
  const box = entry.ticked ? span("[x] ", "good") : span(entry.purpose === "note" ? " ·  " : "[ ] ", "faint");
  return [
    ...item([pointer(here), box], adviceText(entry), width, toneOf(entry, here)),
    ...commandsLines(entry.commands, width, 6),
    BLANK,
  ];
}

export function checklist(context: OptionContext): Page {
  const { option, view, state, screen, act, width } = context;
  const entries = option.checklist.map((step, index): Entry => {
    const id = `${option.id} ${index} ${step.text}`;
    return { ...step, id, ticked: step.done || state.ticked.includes(id) };
  });
  const { body, list, current } = listed(entries, screen.cursor, (entry, here) =>
    entryLines(entry, here, width),
  );
  const finished =
    entries.some(({ ticked }) => ticked) &&
    entries.every(({ ticked, purpose }) => ticked || purpose === "note");
  const next = finished && view.options.find(({ recommended, id }) => recommended && id !== option.id);
  const closing = next ? `Recommended next: ${next.title}` : "All ticked. Esc goes back to the ways out.";
  return {
    title: option.kind === "wait" ? "Wait" : "Checklist",
    head: [
      ...paragraph(option.title, width, "strong"),
      ...paragraph(waitLead(option) + option.detail, width, "faint"),
      BLANK,
    ],
    body: body.slice(0, -1),
    list: { ...list, to: list.to - 1 },
    question: finished ? [BLANK, ...headline(closing, "good", width)] : [],
    bindings: {
      toggle: current &&
        !current.done &&
        current.purpose !== "note" && { hint: "tick", run: () => act.tick(current.id) },
      open: next && { hint: "open it", run: () => act.openOption(next.option) },
      evidence: { hint: "evidence", run: () => act.push(screenOf("evidence")) },
      refresh: refreshing(context, "check again"),
    },
  };
}
