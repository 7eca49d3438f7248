import { abridged, BLANK, type Line, padded, paragraph, pointer, span, widest } from "../lines.ts";
import { type Context, listed, type Page } from "../page.ts";
import { filterable, matching } from "./filter.ts";

const STORY_ROWS = 4;

export function scenarios(context: Context): Page {
  const { state, screen, act, width } = context;
  const column =
    widest(
      state.scenarios.map(({ id }) => id),
      width / 2,
    ) + 2;
  const shown = matching(context, state.scenarios, ({ id, title }) => `${id} ${title}`);
  const { body, list, current } = listed(shown, screen.cursor, ({ id, title }, here) => [
    [
      pointer(here),
      span(padded(id, column), here ? "chosen" : "plain"),
      span(title, here ? "plain" : "faint"),
    ],
  ]);
  const story = abridged(current?.story ?? "", width, STORY_ROWS);
  const padding: Line[] = Array(STORY_ROWS - story.length).fill(BLANK);
  return filterable(context, {
    title: "Choose an incident",
    head: [
      ...paragraph("Each runs on a pretend AWS on this machine. No real account is touched.", width),
      BLANK,
    ],
    body,
    list,
    tail: [BLANK, ...story, ...padding],
    bindings: { open: current && { hint: "open", run: () => act.openScenario(current) } },
  });
}
