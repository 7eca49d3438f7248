// How the screens follow the session. Everything here is pure.
import type { Option } from "../actions/types.ts";
import type { SessionState } from "../recovery/types.ts";
import { type Screen, type ScreenKind, type State, screenOf, topOf } from "./store.ts";

const optionsOf = (session: SessionState | null): Option[] => session?.assessment?.options ?? [];

const optionIn = (session: SessionState | null, id: string | null): Option | undefined =>
  optionsOf(session).find((option) => option.id === id);

const recommendedIn = (session: SessionState | null): Option | undefined =>
  optionsOf(session).find(({ recommended }) => recommended);

const digestOf = (option: Option | undefined): string | null =>
  option?.next && "digest" in option.next ? option.next.digest : null;

function kindFor({ next }: Option): Screen["kind"] {
  if (next === null) return "blocked";
  return "checklist" in next ? "checklist" : "preview";
}

export function screenFor(option: Option): Screen {
  return screenOf(kindFor(option), { subject: option.id, asked: digestOf(option) });
}

export const withTop = (state: State, change: Partial<Screen>): State => ({
  ...state,
  screens: [...state.screens.slice(0, -1), { ...topOf(state), ...change }],
});

/** Known options keep their order. A new one takes its natural place, but never above the cursor. */
function stableOrder(seen: readonly string[], now: readonly string[], cursor: string | null): string[] {
  const order = seen.filter((id) => now.includes(id));
  now.forEach((id, index) => {
    if (order.includes(id)) return;
    const after = Math.max(order.indexOf(now[index - 1] ?? ""), order.indexOf(cursor ?? ""));
    order.splice(after + 1, 0, id);
  });
  return order;
}

/** Once the options are on screen, their order and the cursor stay put. */
export function pinned(state: State): State {
  const top = topOf(state);
  const ids = optionsOf(state.session).map(({ id }) => id);
  if (top.kind !== "diagnosis" || ids.length === 0) return state;
  const cursor = ids.find((id) => id === top.cursor) ?? recommendedIn(state.session)?.id ?? ids[0] ?? null;
  return withTop({ ...state, order: stableOrder(state.order, ids, top.cursor) }, { cursor });
}

export const isPicker = ({ kind }: Screen): boolean => kind === "fleet" || kind === "scenarios";

/** A diagnosis that nobody has seen yet, with `above` on top of it. */
function afresh(state: State, above: Screen[]): State {
  const prompts = state.screens.filter(({ kind }) => kind === "mfa");
  const screens = [...state.screens.filter(isPicker), screenOf("diagnosis"), ...above, ...prompts];
  return { ...state, screens, order: [], ticked: [], notice: null };
}

/** Closing one of these unasked would turn the letters being typed into commands. */
const STAYING: readonly ScreenKind[] = ["preview", "vouch", "role", "outcome", "progress"];

function afterNewStatus(state: State, status: string): State {
  const staying = state.screens.filter(({ kind }) => STAYING.includes(kind));
  const notice = staying.length === 0 ? `The stack has moved on to ${status}.` : null;
  return { ...afresh(state, staying), notice };
}

function afterNewEvidence(state: State, before: SessionState | null): State {
  const { session } = state;
  const recommended = recommendedIn(session);
  const changed = state.order.length > 0 && recommended && recommended.id !== recommendedIn(before)?.id;
  const screens = state.screens
    .filter(({ kind, subject }) => {
      const option = optionIn(session, subject);
      return !["checklist", "blocked"].includes(kind) || (option && screenFor(option).kind === kind);
    })
    // A preview that was waiting for evidence asks its question once that is in.
    .map((screen) =>
      screen.kind === "preview" && screen.asked === null
        ? { ...screen, asked: digestOf(optionIn(session, screen.subject)) }
        : screen,
    );
  const showing = screens.at(-1)?.kind === "diagnosis";
  return {
    ...state,
    screens,
    notice: changed && showing ? `Now recommended: ${recommended.title}` : state.notice,
  };
}

export function following(previous: State, session: SessionState): State {
  const before = previous.session;
  const state = { ...previous, session };
  if (session.outcomes.length > (before?.outcomes.length ?? 0)) return afresh(state, [screenOf("outcome")]);
  const watching = state.screens.some(({ kind }) => kind === "progress");
  if (session.progress) return watching ? state : afresh(state, [screenOf("progress")]);
  if (watching) return afresh(state, []);
  const status = session.assessment?.diagnosis.status;
  const moved = before?.assessment && status && status !== before.assessment.diagnosis.status;
  return moved ? afterNewStatus(state, status) : afterNewEvidence(state, before);
}
