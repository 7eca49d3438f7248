import { useAnimation } from "ink";
import type { ReactNode } from "react";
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
  const { frame } = useAnimation({ interval: 200, isActive: activity !== null });
  const aside = activity
    ? [span(`${SPINNER[frame % SPINNER.length]} `, "accent"), span(activity, "faint")]
    : [];
  return <Rule {...rule} aside={aside} />;
}
