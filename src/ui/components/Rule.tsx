import { useAnimation } from "ink";
import type { ReactNode } from "react";
import { span, widthOf } from "../lines.ts";
import { Row } from "./Rows.tsx";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

interface Props {
  width: number;
  title?: string;
  /** Work in the background, shown with a spinner. */
  activity?: string | null;
}

export function Rule({ width, title, activity }: Props): ReactNode {
  const { frame } = useAnimation({ interval: 200, isActive: Boolean(activity) });
  const left = title ? [span("── ", "faint"), span(`${title} `)] : [];
  const right = activity
    ? [span(` ${SPINNER[frame % SPINNER.length]} `, "accent"), span(`${activity} ──`, "faint")]
    : [];
  const fill = "─".repeat(Math.max(0, width - widthOf([...left, ...right])));
  return <Row line={[...left, span(fill, "faint"), ...right]} />;
}
