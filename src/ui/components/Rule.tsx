import { useAnimation } from "ink";
import type { ReactNode } from "react";
import { WATCHING } from "../chrome.ts";
import { type Line, span, widthOf } from "../lines.ts";
import { Row } from "./Rows.tsx";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

export function Rule({ width, title, aside }: { width: number; title?: string; aside: Line }): ReactNode {
  const left = title ? [span("── ", "faint"), span(`${title} `)] : [];
  const right = aside.length > 0 ? [span(" "), ...aside, span(" ──", "faint")] : [];
  const fill = "─".repeat(Math.max(0, width - widthOf([...left, ...right])));
  return <Row line={[...left, span(fill, "faint"), ...right]} />;
}

interface TitleProps {
  width: number;
  title: string;
  activity: string | null;
}

/** The screen's title, and a spinner for as long as there is work in the background. */
export function TitleRule({ activity, ...rule }: TitleProps): ReactNode {
  // Watching can last an hour, and each redraw may undo the selection of somebody who is copying a command.
  const spins = activity !== null && activity !== WATCHING;
  const { frame } = useAnimation({ interval: 200, isActive: spins });
  const mark = spins ? SPINNER[frame % SPINNER.length] : "●";
  const aside = activity ? [span(`${mark} `, "accent"), span(activity, "faint")] : [];
  return <Rule {...rule} aside={aside} />;
}
