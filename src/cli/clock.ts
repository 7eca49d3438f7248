import { setTimeout as delay } from "node:timers/promises";
import type { Clock } from "../recovery/ports.ts";

export const systemClock: Clock = {
  now: () => new Date().toISOString(),
  sleep: (ms, signal) => delay(ms, undefined, { signal }).catch(() => {}),
};
