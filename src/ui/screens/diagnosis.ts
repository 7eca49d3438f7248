import type { OptionView } from "../../report/types.ts";
import { abridged, BLANK, hanging, type Line, pointer, span, spread, stacked, widthOf } from "../lines.ts";
import { type Bindings, listed, type Page } from "../page.ts";
import { screenOf } from "../store.ts";
import { briefLines } from "./brief.ts";
import { canDrift } from "./drift.ts";
import { verdictLines, warningLines } from "./parts.ts";
import { editing, refreshing, type StackContext } from "./stack-context.ts";

/** From this width up there is room for each option's count line beside its title. */
const WIDE = 110;
const OPTION_ROWS = 8;

function tagOf({ recommended, preview, kind, gist }: OptionView, width: number): Line {
  const mark = recommended ? [span("recommended", "good")] : [];
  if (width >= WIDE) return [...mark, span(`${recommended ? "  " : ""}${gist}`, "faint")];
  if (recommended) return mark;
  const loses = preview?.effects.some(({ goes, holdsData }) => goes && holdsData);
  if (loses) return [span("destroys data", "danger")];
  return preview || kind === "wait" ? [] : [span(gist, "faint")];
}

function optionLines(option: OptionView, here: boolean, width: number): Line[] {
  const tag = tagOf(option, width);
  const tone = here ? "chosen" : option.blocked ? "faint" : "plain";
  const [first = [], ...rest] = abridged(option.title, width - widthOf(tag) - 4, 2, tone);
  return hanging([pointer(here)], [spread(first, tag, width - 2), ...rest]);
}

function detailLines({ blocked, preview, detail }: OptionView, width: number, rows: number): Line[] {
  const counts = preview && width < WIDE ? `${preview.countLine}. ` : "";
  return hanging([span("  ")], abridged(blocked?.because ?? counts + detail, width - 2, rows, "faint"));
}

function bindingsOf(context: StackContext, current: OptionView | undefined): Bindings {
  const { view, assessment, act } = context;
  const takesRole = view.options.some(({ kind }) => kind === "call" || kind === null);
  const role = screenOf("role", { typed: assessment.wishes.roleArn ?? "" });
  return {
    open: current && {
      hint: "open",
      run: () => (current.id === "role" ? act.ask(role) : act.openOption(current.option)),
    },
    edit:
      editing(context, current) ||
      editing(
        context,
        view.options.find(({ option }) => option.editable),
      ),
    evidence: { hint: "evidence", run: () => act.push(screenOf("evidence")) },
    timeline: { hint: "timeline", run: () => act.push(screenOf("timeline")) },
    drift: canDrift(context) && {
      hint: "drift",
      run(): void {
        act.checkDrift();
        act.push(screenOf("drift"));
      },
    },
    role: takesRole && { hint: "role", run: () => act.ask(role) },
    refresh: refreshing(context),
  };
}

export function diagnosis(context: StackContext): Page {
  const { view, state, screen, width, height } = context;
  const options = view.options.toSorted((a, b) => state.order.indexOf(a.id) - state.order.indexOf(b.id));
  const { body, list, current } = listed(options, screen.cursor, (option, here) =>
    optionLines(option, here, width),
  );
  const verdict = verdictLines(view, width);
  const heading = view.noRecommendation
    ? warningLines([view.noRecommendation], width)
    : [[span(current ? "  Ways out" : "  There is nothing for unstick to do.", "faint")]];
  const detailRows = height >= 30 ? 3 : 2;
  const tail = current ? [BLANK, ...detailLines(current, width, detailRows)] : [];
  const taken =
    verdict.length + heading.length + Math.min(body.length, OPTION_ROWS) + (current ? detailRows + 1 : 0);
  return {
    title: "Diagnosis",
    head: stacked(verdict, briefLines(view, width, height - taken - 2), heading),
    body,
    list,
    tail,
    bindings: bindingsOf(context, current),
  };
}
