import stringWidth from "string-width";
import type { Fate } from "../../actions/types.ts";
import type { EffectView, OptionView, PreviewView } from "../../report/types.ts";
import { flowed, hanging, idLines, type Line, padded, paragraph, span, type Tone, widest } from "../lines.ts";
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

export const countTone = ({ effects }: PreviewView): Tone =>
  effects.some(({ goes }) => goes) ? "danger" : "plain";

export const countLines = (preview: PreviewView, width: number): Line[] =>
  paragraph(preview.countLine, width, countTone(preview));

interface Table {
  lines: Line[];
  hidesIds: boolean;
  /** An id is too long for its column. */
  ragged: boolean;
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
    const id = physicalId && !idsFit && (everyId || loses) ? physicalId : "";
    const apart = stringWidth(id) > room;
    const cells = [
      ...paragraph(padded(name, names), room, loses ? "strong" : "plain"),
      ...(types > 0 ? [[span(padded(shortType(type), types), "faint")]] : []),
      ...(idsFit ? [[span(padded(physicalId ?? "", ids), "faint")]] : []),
      ...mark,
      ...(id && !apart ? [[span(id, "faint")]] : []),
      ...(note ? paragraph(note, room, "faint") : []),
    ];
    const lead = [span(padded(`  ${fate}`, fates + 2), FATE_TONES[fate])];
    return [
      ...hanging(lead, flowed(cells, span("  "), room)),
      ...(apart ? idLines(id, fates + 2, width, "faint") : []),
    ];
  });
  const hidden = ({ physicalId, goes, holdsData }: EffectView): boolean =>
    physicalId !== null && !(goes && holdsData);
  return { lines, hidesIds: !idsFit && !everyId && effects.some(hidden), ragged: ids > room };
}

/** A clean-up removes what is in or on a resource, so its rows must not read as the end of the resource itself. */
function effectsOf({ option: { next }, preview }: OptionView): EffectView[] {
  const removed = new Set(next?.kind === "cleanup" ? next.cleanup.removes.map(({ id }) => id) : []);
  return (preview?.effects ?? []).map((effect) =>
    effect.physicalId && removed.has(effect.physicalId)
      ? { ...effect, name: effect.physicalId, type: null, physicalId: null }
      : effect,
  );
}

export const briefEffects = remembered((option: OptionView, width) =>
  tableOf(effectsOf(option), width, false),
);
export const fullEffects = remembered((option: OptionView, width) => tableOf(effectsOf(option), width, true));
