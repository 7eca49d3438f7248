import { BLANK, span } from "../lines.ts";
import type { Context, Page } from "../page.ts";

/** The entries whose text holds every word of the screen's filter. */
export function matching<Entry>(
  { screen }: Context,
  entries: readonly Entry[],
  textOf: (entry: Entry) => string,
): readonly Entry[] {
  const words = screen.typed.toLowerCase().split(" ").filter(Boolean);
  if (words.length === 0) return entries;
  return entries.filter((entry) => words.every((word) => textOf(entry).toLowerCase().includes(word)));
}

/** Adds `/` to a page. While the filter is typed, Enter does what `onEnter` says, or else just ends the typing. */
export function filterable({ screen, act }: Context, page: Page, onEnter = page.bindings.open): Page {
  const { typed, filtering } = screen;
  const filter = { hint: "filter", run: (): void => act.place({ filtering: true }) };
  if (!filtering && !typed) return { ...page, bindings: { ...page.bindings, filter } };
  const back = { hint: "clear filter", run: (): void => act.place({ filtering: false, typed: "" }) };
  const open = {
    hint: onEnter ? onEnter.hint : "done",
    run(): void {
      act.place({ filtering: false });
      if (onEnter) onEnter.run();
    },
  };
  return {
    ...page,
    body: page.body.length > 0 ? page.body : [[span("  Nothing matches.", "faint")]],
    question: [BLANK, [span("/ ", "chosen"), span(typed, "strong"), span(filtering ? "▏" : "", "chosen")]],
    ...(filtering
      ? { text: "taken", bindings: { open, back } }
      : { bindings: { ...page.bindings, filter, back } }),
  };
}
