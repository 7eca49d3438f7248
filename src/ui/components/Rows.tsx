import { Text, type TextProps } from "ink";
import { createContext, type ReactNode, useContext } from "react";
import type { Line, Tone } from "../lines.ts";

const STYLES: Readonly<Record<Tone, TextProps>> = {
  plain: {},
  strong: { bold: true },
  faint: { dimColor: true },
  accent: { color: "cyan" },
  chosen: { color: "cyan", bold: true },
  good: { color: "green" },
  warn: { color: "yellow" },
  danger: { color: "red" },
};

export const Colour = createContext(true);

export function Row({ line }: { line: Line }): ReactNode {
  const colour = useContext(Colour);
  return (
    <Text wrap="truncate-end">
      {line.length === 0 && " "}
      {line.map(({ text, tone }, column) => (
        <Text key={column} {...(colour && STYLES[tone])}>
          {text}
        </Text>
      ))}
    </Text>
  );
}

export function Rows({ lines }: { lines: Line[] }): ReactNode {
  return lines.map((line, row) => <Row key={row} line={line} />);
}
