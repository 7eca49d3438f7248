import type { Line } from "../lines.ts";

/** Lays a value out once for each width: it may take thousands of rows, and every key redraws. */
export function remembered<Value extends object>(
  layOut: (value: Value, width: number) => Line[],
): (value: Value, width: number) => Line[] {
  const known = new WeakMap<Value, { width: number; lines: Line[] }>();
  return (value, width) => {
    const last = known.get(value);
    const lines = last?.width === width ? last.lines : layOut(value, width);
    known.set(value, { width, lines });
    return lines;
  };
}
