import { describe, expect, it } from "vitest";
import { deleteStack, person } from "../../src/sandbox/index.ts";
import { portsOn, sandboxFor, sessionOn, take } from "../support/live.ts";
import { hurried } from "./support.ts";

async function onShop() {
  const sandbox = await sandboxFor("full-bucket");
  const session = await sessionOn(sandbox, "shop", { ports: hurried(await portsOn(sandbox)) });
  return { sandbox, session, world: sandbox.world };
}

describe.each([
  ["from the console", "Console-DeleteStack-1234"],
  ["with no token", undefined],
])("somebody else deletes %s", (_how, token) => {
  const danaDeletes = (world, options = {}) =>
    deleteStack(world, world.stack("shop"), { actor: person("dana"), token, ...options });

  it("after the preview: nothing is sent, and they are named", async () => {
    const { sandbox, session, world } = await onShop();
    danaDeletes(world);
    await world.settled();
    const outcome = await take(session, "retain");
    expect(outcome.kind).toBe("stale");
    expect(outcome.details.join(" ")).toContain("dana");
    expect(sandbox.writes).toEqual([]);
  });

  it("while our call gets no answer: their success is not taken for ours", async () => {
    const { sandbox, session, world } = await onShop();
    sandbox.faults.add({ kind: "server-error", actions: ["DeleteStack"] });
    const once = sandbox.faults.before("DeleteStack", () => {
      once();
      danaDeletes(world, { force: true });
    });
    const outcome = await take(session, "retain");
    expect(world.operations).toHaveLength(1);
    expect(outcome).toMatchObject({ kind: "unknown", succeeded: false });
    expect(outcome.details.join(" ")).toContain("Somebody else");
  });

  it("right after ours has failed: our failure is still reported", async () => {
    const { sandbox, session, world } = await onShop();
    sandbox.faults.after("DeleteStack", async () => {
      await world.settled();
      danaDeletes(world, { force: true });
      await world.settled();
    });
    expect(await take(session, "retry")).toMatchObject({ kind: "settled", succeeded: false });
    expect(session.state().assessment.diagnosis.verdict).toBe("deleted");
  });
});

it("keeps the operator's place through a login that expires mid-watch, and picks the call up afterwards", async () => {
  const { sandbox, session } = await onShop();
  sandbox.faults.after("DeleteStack", () => sandbox.faults.add({ kind: "expired-credentials" }));
  expect((await take(session, "retain")).kind).toBe("unknown");
  expect(session.state()).toMatchObject({ assessment: expect.anything(), problem: expect.anything() });

  sandbox.faults.clear();
  await session.refresh();
  expect(session.state().outcomes.at(-1)).toMatchObject({ kind: "settled", succeeded: true });
  expect(sandbox.writes).toHaveLength(1);
});
