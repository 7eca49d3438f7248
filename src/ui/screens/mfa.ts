import { cleanText } from "../../report/session-view.ts";
import { paragraph } from "../lines.ts";
import type { Context, Page } from "../page.ts";
import { fieldLines } from "./parts.ts";

export function mfa({ screen, act, width }: Context): Page {
  const answer = (): void => {
    const code = screen.typed.replaceAll(" ", "");
    if (/^\d{6}$/.test(code)) act.answerMfa(code);
    else act.place({ typed: "", complaint: "The code has six digits." });
  };
  return {
    title: "Sign in",
    body: [
      ...paragraph("This profile needs an MFA code from", width),
      ...paragraph(cleanText(screen.subject ?? ""), width),
    ],
    question: fieldLines("Type the code:", screen, width),
    text: "taken",
    bindings: {
      open: { hint: "sign in", run: answer },
      back: { hint: "cancel", run: () => act.answerMfa(null) },
      help: false,
    },
  };
}
