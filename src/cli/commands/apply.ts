import { Problem } from "../../evidence/problem.ts";
import { liveSession } from "../../recovery/session.ts";
import type { Outcome, Session } from "../../recovery/types.ts";
import { diagnosisJson, SCHEMA_VERSION } from "../../report/json.ts";
import { outcomesText } from "../../report/outcome.ts";
import { outcomeCode } from "../exit-codes.ts";
import type { Run } from "../flags.ts";
import { houseRules } from "../house-rules.ts";
import { narrator } from "../narrate.ts";
import { print, printJson, tell, textStyle } from "../output.ts";
import { portsFor, wishesOf } from "../wiring.ts";

async function carryOut(session: Session, digest: string): Promise<Outcome | undefined> {
  await session.start();
  // An earlier run may have sent this very step before it died.
  const resumed = session.state().outcomes.find((outcome) => outcome.digest === digest && outcome.started);
  const cutOffCleanup = resumed?.kind === "unknown" && session.state().assessment?.unsettled === null;
  if (resumed && !cutOffCleanup) return resumed;
  const earlier = session.state().outcomes.length;
  if (!session.state().problem) await session.confirm(digest, "digest");
  return session.state().outcomes[earlier] ?? resumed;
}

export const run: Run = async (argument = "", flags) => {
  const settings = { wishes: wishesOf(flags), house: await houseRules(flags) };
  const { stack, ports } = await portsFor(argument, flags, { write: true });
  const session = liveSession(ports, stack, settings);
  const narrate = narrator();
  session.subscribe(({ progress }) => narrate(progress));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => void session.close());

  const outcome = await carryOut(session, flags.approve?.trim() ?? "");
  await session.close();
  const { assessment, outcomes, problem } = session.state();
  if (!outcome)
    throw new Problem(problem?.cause ?? "Interrupted. Nothing was sent.", problem?.next ?? "Run it again.");
  if (problem) tell(`The stack could not be read afterwards. ${problem.cause} ${problem.next}`);

  const after = problem ? null : assessment;
  if (flags.json) {
    const { kind, message, details } = outcome;
    printJson({
      schemaVersion: SCHEMA_VERSION,
      outcome: kind,
      message,
      details,
      after: after && diagnosisJson(after),
    });
  } else print(outcomesText(outcomes, assessment, textStyle()));
  return outcomeCode(outcome);
};
