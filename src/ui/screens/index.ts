import type { Context, Page } from "../page.ts";
import type { ScreenKind } from "../store.ts";
import { blocked, vouch } from "./blocked.ts";
import { checklist } from "./checklist.ts";
import { choices } from "./choices.ts";
import { diagnosis } from "./diagnosis.ts";
import { drift } from "./drift.ts";
import { evidence } from "./evidence.ts";
import { fleet } from "./fleet.ts";
import { help } from "./help.ts";
import { mfa } from "./mfa.ts";
import { outcome } from "./outcome.ts";
import { preview } from "./preview.ts";
import { progress } from "./progress.ts";
import { role } from "./role.ts";
import { scenarios } from "./scenarios.ts";
import { ofOption, ofStack } from "./stack-context.ts";
import { timeline } from "./timeline.ts";

export const SCREENS: Readonly<Record<ScreenKind, (context: Context) => Page>> = {
  scenarios,
  fleet,
  help,
  mfa,
  diagnosis: ofStack(diagnosis),
  evidence: ofStack(evidence),
  timeline: ofStack(timeline),
  drift: ofStack(drift),
  role: ofStack(role),
  progress: ofStack(progress),
  outcome: ofStack(outcome),
  preview: ofOption(preview),
  checklist: ofOption(checklist),
  choices: ofOption(choices),
  blocked: ofOption(blocked),
  vouch: ofOption(vouch),
};
