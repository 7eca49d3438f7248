import type { Assessment } from "../../actions/types.ts";
import type { SessionState } from "../../recovery/types.ts";
import { cleanText } from "../../report/session-view.ts";
import type { OptionView, View } from "../../report/types.ts";
import { viewOf } from "../../report/view.ts";
import { paragraph, stacked } from "../lines.ts";
import type { Binding, Context, Page } from "../page.ts";
import { screenOf } from "../store.ts";
import { verdictLines } from "./parts.ts";

export interface StackContext extends Context {
  session: SessionState;
  assessment: Assessment;
  view: View;
}

export interface OptionContext extends StackContext {
  option: OptionView;
}

function unread({ state, act, width }: Context): Page {
  const problem = state.session?.problem;
  const body = problem
    ? stacked(paragraph(cleanText(problem.cause), width, "danger"), paragraph(cleanText(problem.next), width))
    : paragraph("Reading the stack and its events…", width, "faint");
  return {
    title: "Diagnosis",
    body,
    bindings: { refresh: problem && { hint: "try again", run: act.refresh } },
  };
}

/** For a screen that needs a stack that has been read. */
export const ofStack =
  (draw: (context: StackContext) => Page): ((context: Context) => Page) =>
  (context: Context): Page => {
    const { session } = context.state;
    if (!session?.assessment) return unread(context);
    return draw({ ...context, session, assessment: session.assessment, view: viewOf(session.assessment) });
  };

/** For a screen about one option, which may stop being offered while it is shown. */
export const ofOption = (draw: (context: OptionContext) => Page): ((context: Context) => Page) =>
  ofStack((context) => {
    const { view, screen, width } = context;
    const option = view.options.find(({ id }) => id === screen.subject);
    if (option) return draw({ ...context, option });
    const gone = paragraph("This step is no longer offered, and nothing was sent.", width, "warn");
    return {
      title: "Withdrawn",
      body: stacked(gone, verdictLines(view, width)),
      text: "dropped",
      bindings: {},
    };
  });

export const refreshing = ({ view, act }: StackContext, hint = "refresh"): Binding | false =>
  !view.context.fromFiles && { hint, run: act.refresh };

export function editing({ act }: Context, option: OptionView | undefined): Binding | false {
  const editable = option?.option.editable;
  if (!option || !editable) return false;
  return { hint: `${editable.list} list`, run: () => act.push(screenOf("choices", { subject: option.id })) };
}
