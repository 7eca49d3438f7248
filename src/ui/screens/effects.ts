import type { Fate } from "../../actions/types.ts";
import type { EffectView, PreviewView } from "../../report/types.ts";
import { flowed, hanging, type Line, padded, paragraph, span, type Tone, widest } from "../lines.ts";
import { remembered } from "./remembered.ts";

const FATE_TONES: Readonly<Record<Fate, Tone>> = {
  destroyed: "danger",
  unknown: "danger",
  snapshotted: "warn",
  diverges: "warn",
  reverted: "plain",
  kept: "good",
  "already-gone": "faint",
};

export const shortType = (type: string | null): string => type?.replace(/^AWS::/, "") ?? "";

export const countLines = ({ countLine, effects }: PreviewView, width: number): Line[] =>
  paragraph(countLine, width, effects.some(({ goes }) => goes) ? "danger" : "plain");

function tableOf(effects: EffectView[], width: number, everyId: boolean): Line[] {
  const fates =
    widest(
      effects.map(({ fate }) => fate),
      width,
    ) + 2;
  const room = width - fates - 2;
  const names = widest(
    effects.map(({ name }) => name),
    Math.floor(room / 2),
  );
  const types = widest(
    effects.map(({ type }) => shortType(type)),
    room - names - 2,
  );
  const ids = widest(
    effects.map(({ physicalId }) => physicalId ?? ""),
    width,
  );
  const idsFit = names + types + ids + 4 <= room;
  return effects.flatMap((effect, index) => {
    const { fate, name, type, physicalId, goes, holdsData, note } = effect;
    const loses = goes && holdsData;
    const id = physicalId && (everyId || idsFit || loses) ? paragraph(physicalId, room, "faint") : [];
    const remark =
      note === effects[index - 1]?.note && fate === effects[index - 1]?.fate ? note && "(the same)" : note;
    const cells = [
      ...paragraph(padded(name, names), room, loses ? "strong" : "plain"),
      [span(padded(shortType(type), types), "faint")],
      ...(loses ? [[span("HOLDS DATA", "danger")]] : []),
      ...id,
      ...(remark ? paragraph(remark, room, "faint") : []),
    ];
    return hanging([span(padded(`  ${fate}`, fates + 2), FATE_TONES[fate])], flowed(cells, span("  "), room));
  });
}

export const briefEffects = remembered(({ effects }: PreviewView, width) => tableOf(effects, width, false));
export const fullEffects = remembered(({ effects }: PreviewView, width) => tableOf(effects, width, true));
