export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const ZONED = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|UTC|(UTC|GMT)?[+-]\d\d:?\d\d)$/;

/** ISO 8601 in UTC. Text without a date and a zone gives null: the reader's own zone would be a guess. */
export function instantOf(value: unknown): string | null {
  let date: Date | null = null;
  if (value instanceof Date) date = value;
  else if (typeof value === "number") date = new Date(value < 1e11 ? value * SECOND : value);
  else if (typeof value === "string" && ZONED.test(value.trim())) {
    date = new Date(
      value
        .trim()
        .replace(" ", "T")
        .replace(/ ?UTC$/, "Z")
        .replace(/ |UTC|GMT/g, ""),
    );
  }
  return date && !Number.isNaN(date.getTime()) ? date.toISOString() : null;
}

export const shifted = (at: string, ms: number): string => new Date(Date.parse(at) + ms).toISOString();
export const between = (from: string, to: string): number => Date.parse(to) - Date.parse(from);

/** "45s", "12m", "3h 5m" or "4d". */
export function durationText(ms: number): string {
  if (ms < MINUTE) return `${Math.max(0, Math.floor(ms / SECOND))}s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m`;
  if (ms >= 2 * DAY) return `${Math.floor(ms / DAY)}d`;
  const minutes = Math.floor((ms % HOUR) / MINUTE);
  return `${Math.floor(ms / HOUR)}h${minutes ? ` ${minutes}m` : ""}`;
}

export const utcText = (at: string): string => `${at.slice(0, 10)} ${at.slice(11, 19)} UTC`;
