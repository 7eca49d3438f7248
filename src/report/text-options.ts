import type { Fate } from "../actions/types.ts";
import type { Look, Page } from "./terminal.ts";
import { printAdvice } from "./text-findings.ts";
import type { EffectView, OptionView, PreviewView } from "./types.ts";
import { groupedBy } from "./wording.ts";

export const FATE_WORDS: Readonly<Record<Fate, string>> = {
  destroyed: "Destroyed",
  unknown: "Unknown, so count as destroyed",
  snapshotted: "Destroyed after a snapshot",
  diverges: "Left as is, differing from the template",
  reverted: "Reverted",
  kept: "Kept",
  "already-gone": "Already gone",
};

export const effectRemark = ({ goes, holdsData, note }: EffectView): string =>
  [goes && holdsData && "HOLDS DATA", note].filter(Boolean).join("; ");

const lookOf = ({ goes, fate }: EffectView): Look => (goes ? "bad" : fate === "diverges" ? "warn" : "strong");

/** Every effect gets its line, however many there are: a preview hides nothing. */
function printEffects(page: Page, indent: string, effects: EffectView[]): void {
  for (const group of groupedBy(effects, ({ fate }) => fate)) {
    const [first] = group;
    if (!first) continue;
    const shared = group.length > 1 && group.every(({ note }) => note === first.note) ? first.note : null;
    page.say(
      indent,
      `${FATE_WORDS[first.fate]}${shared ? ` (${shared.replace(/\.$/, "")})` : ""}:`,
      lookOf(first),
    );
    for (const effect of group) {
      const { name, type, physicalId } = effect;
      const remark = effectRemark(shared ? { ...effect, note: null } : effect);
      const row = [name, type].filter(Boolean).join("  ");
      const beside = physicalId !== null && `${indent}  ${row}  ${physicalId}`.length <= page.width;
      page.verbatim(`${indent}  `, beside ? `${row}  ${physicalId}` : row);
      if (physicalId && !beside) page.verbatim(`${indent}    `, physicalId, "quiet");
      if (remark) page.say(`${indent}    `, remark, effect.goes && effect.holdsData ? "bad" : "quiet");
    }
  }
}

function printPreview(page: Page, indent: string, preview: PreviewView): void {
  page.say(indent, `Effects: ${preview.countLine}`, "strong");
  printEffects(page, `${indent}  `, preview.effects);
  for (const warning of preview.warnings) page.say(`${indent}! `, warning);
  page.say(indent, preview.apply ? "To run it, checked again just before it is sent:" : "With the AWS CLI:");
  if (preview.apply) {
    page.commands(`${indent}  `, [preview.apply]);
    page.say(indent, "The same with the AWS CLI, unchecked:");
  }
  page.commands(`${indent}  `, preview.commands);
}

export function printOption(page: Page, option: OptionView, number: number): void {
  const { title, recommended, blocked, preview, detail, checklist, kind, gist } = option;
  const lead = `  ${number}. `;
  const indent = " ".repeat(lead.length);
  const mark = recommended ? " [recommended]" : blocked ? " [blocked]" : "";
  page.say(lead, `${title}${mark}`, recommended ? "good" : blocked ? "quiet" : "strong");
  if (blocked) {
    page.say(indent, blocked.because);
    page.say(indent, `To unblock it: ${blocked.unblock}`);
    page.commands(`${indent}  `, blocked.commands);
  } else page.say(indent, kind === "wait" && gist.startsWith("until") ? `Wait ${gist}. ${detail}` : detail);
  if (preview) printPreview(page, indent, preview);
  printAdvice(page, indent, checklist);
  page.gap();
}
