import type { Session, SessionState } from "./types.ts";

export interface StateCell extends Pick<Session, "state" | "subscribe"> {
  set(update: Partial<SessionState>): void;
}

export function stateCell(initial: Partial<SessionState>): StateCell {
  let state: SessionState = {
    assessment: null,
    reading: false,
    enriching: false,
    progress: null,
    outcomes: [],
    problem: null,
    readOnly: true,
    ...initial,
  };
  const listeners = new Set<(state: SessionState) => void>();
  return {
    state: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    set(update) {
      state = { ...state, ...update };
      for (const listener of listeners) listener(state);
    },
  };
}
