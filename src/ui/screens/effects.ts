import type { Fate } from "../../actions/types.ts";
import type { EffectView, OptionView, PreviewView } from "../../report/types.ts";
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

const DATA_MARK = "HOLDS DATA";

export const shortType = (type: string | null): string => type?.replace(/^AWS::/, "") ?? "";

export const countLines = ({ countLine, effects }: PreviewView, width: number): Line[] =>
  paragraph(countLine, width, effects.some(({ goes }) => goes) ? "danger" : "plain");

interface Table {
  lines: Line[];
  hidesIds: boolean;
}

/** Where the ids do not fit beside the names, only those of resources that lose data are shown unasked. */
function tableOf(effects: EffectView[], width: number, everyId: boolean): Table {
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
  const marks = effects.some(({ goes, holdsData }) => goes && holdsData) ? DATA_MARK.length + 2 : 0;
  const idsFit = ids > 0 && names + types + ids + 4 + marks <= room;
  const lines = effects.flatMap(({ fate, name, type, physicalId, goes, holdsData, note }) => {
    const loses = goes && holdsData;
    const mark = loses ? [[span(DATA_MARK, "danger")]] : [];
    const id = physicalId && (everyId || loses) ? paragraph(physicalId, room, "faint") : [];
    const cells = [
      ...paragraph(padded(name, names), room, loses ? "strong" : "plain"),
      ...(types > 0 ? [[span(padded(shortType(type), types), "faint")]] : []),
      ...(idsFit ? [[span(padded(physicalId ?? "", ids), "faint")], ...mark] : [...mark, ...id]),
      ...(note ? paragraph(note, room, "faint") : []),
    ];
    return hanging([span(padded(`  ${fate}`, fates + 2), FATE_TONES[fate])], flowed(cells, span("  "), room));
  });
  const hidden = ({ physicalId, goes, holdsData }: EffectView): boolean =>
    physicalId !== null && !(goes && holdsData);
  return { lines, hidesIds: !idsFit && !everyId && effects.some(hidden) };
}

/** A clean-up removes what is in or on a resource, so its rows must not read as the end of the resource itself. */
function effectsOf({ kind, preview }: OptionView): EffectView[] {
  const effects = preview?.effects ?? [];
  if (kind !== "cleanup") return effects;
  return effects.map((effect) => ({
    ...effect,
    name: effect.physicalId ?? effect.name,
    type: null,
    physicalId: null,
  }));
}

export const briefEffects = remembered((option: OptionView, width) =>
  tableOf(effectsOf(option), width, false),
);
export const fullEffects = remembered((option: OptionView, width) => tableOf(effectsOf(option), width, true));
