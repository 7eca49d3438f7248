import type { OptionView } from "../../report/types.ts";
import {
  abridged,
  BLANK,
  hanging,
  type Line,
  pointer,
  type Span,
  spaces,
  span,
  spread,
  stacked,
  widest,
  widthOf,
} from "../lines.ts";
import { type Bindings, listed, type Page } from "../page.ts";
import { screenOf } from "../store.ts";
import { briefLines } from "./brief.ts";

import { verdictLines, warningLines } from "./parts.ts";
import { editing, refreshing, type StackContext } from "./stack-context.ts";

/** From this width up there is room for each option's count line beside its title. */
const WIDE = 120;
const OPTION_ROWS = 8;

const LOSES_DATA = "destroys data";
const TAG = LOSES_DATA.length + 3;

/** Elsewhere these are steps to take by hand. The assistant takes them itself. */
const BUILT_IN = ["role", "drift"];

function tagOf({ id, recommended, preview, kind, gist }: OptionView): Span {
  if (recommended) return span("recommended", "good");
  if (preview?.effects.some(({ goes, holdsData }) => goes && holdsData)) return span(LOSES_DATA, "danger");
  return span(preview || kind === "wait" || BUILT_IN.includes(id) ? "" : gist, "faint");
}

/** `column` is the width of the longest title. */
function optionLines(option: OptionView, here: boolean, column: number, width: number): Line[] {
  const tag = tagOf(option);
  const tone = here ? "chosen" : option.blocked ? "faint" : "plain";
  const [first = [], ...rest] = abridged(
    option.title,
    Math.min(column, width - tag.text.length - 4),
    2,
    tone,
  );
  const counts = option.preview ? [spaces(TAG - tag.text.length), span(option.gist, "faint")] : [];
  const row =
    width >= WIDE
      ? [...first, spaces(column + 3 - widthOf(first)), tag, ...counts]
      : spread(first, [tag], width - 2);
  return hanging([pointer(here)], [row, ...rest]);
}

function detailLines({ blocked, preview, detail }: OptionView, width: number, rows: number): Line[] {
  const counts = preview && width < WIDE ? `${preview.countLine}. ` : "";
  return hanging([span("  ")], abridged(blocked?.because ?? counts + detail, width - 2, rows, "faint"));
}

function bindingsOf(context: StackContext, current: OptionView | undefined): Bindings {
  const { view, assessment, act } = context;
  const takesRole = view.options.some(({ kind }) => kind === "call" || kind === null);
  const askRole = (): void => act.ask(screenOf("role", { typed: assessment.wishes.roleArn ?? "" }));
  const checkDrift = (): void => {
    act.checkDrift();
    act.push(screenOf("drift"));
  };
  const open = (option: OptionView): void => {
    if (option.id === "role") askRole();
    else if (option.id === "drift" && !view.context.fromFiles) checkDrift();
    else act.openOption(option.option);
  };
  return {
    open: current && { hint: "open", run: () => open(current) },
    edit:
      editing(context, current) ||
      editing(
        context,
        view.options.find(({ option }) => option.editable),
      ),
    evidence: { hint: "evidence", run: () => act.push(screenOf("evidence")) },
    timeline: { hint: "timeline", run: () => act.push(screenOf("timeline")) },

    role: takesRole && { hint: "role", run: askRole },
    refresh: refreshing(context),
  };
}

export function diagnosis(context: StackContext): Page {
  const { view, state, screen, width, height } = context;
  const options = view.options.toSorted((a, b) => state.order.indexOf(a.id) - state.order.indexOf(b.id));
  const column = widest(
    options.map(({ title }) => title),
    width >= WIDE ? width - 60 : width,
  );
  const { body, list, current } = listed(options, screen.cursor, (option, here) =>
    optionLines(option, here, column, width),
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
