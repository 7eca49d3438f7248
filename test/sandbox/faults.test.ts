import { describe, expect, it } from "vitest";
import { connect } from "./connect.ts";

const StackName = "staging-network";
const withFaults = (...faults) => connect("delete-in-waves", { faults });

describe("faults", () => {
  it.each([
    ["throttle", "Throttling"],
    ["server-error", "ServiceUnavailable"],
    ["expired-credentials", "ExpiredToken"],
  ])("%s strikes only the chosen requests, and they take no effect", async (kind, name) => {
    const { cfn, world, describe } = await withFaults({ kind, actions: ["DeleteStack"], times: 1 });
    await describe(StackName);
    await expect(cfn.deleteStack({ StackName })).rejects.toMatchObject({ name });
    expect(world.operations).toEqual([]);
    await cfn.deleteStack({ StackName });
    expect(world.operations).toHaveLength(1);
  });

  it("strikes the same requests for the same seed", async () => {
    const pattern = async (seed) => {
      const { sandbox, sts } = await connect("old-failures", {
        seed,
        faults: [{ kind: "throttle", rate: 0.5 }],
      });
      for (let sent = 0; sent < 16; sent++) await Promise.allSettled([sts.getCallerIdentity({})]);
      return sandbox.requests.map(({ status }) => status);
    };
    expect(await pattern(7)).toEqual(await pattern(7));
    expect(await pattern(7)).not.toEqual(await pattern(8));
  });

  it("loses the response to a write that happened", async () => {
    const { cfn, world } = await withFaults({ kind: "lost-response" });
    await expect(cfn.deleteStack({ StackName })).rejects.toMatchObject({ code: "ECONNRESET" });
    expect(world.operations).toHaveLength(1);
  });

  it.each([
    ["hang", "before", 0],
    ["hang-after", "after", 1],
  ])("%s never answers", async (kind, moment, started) => {
    const { cfn, sandbox, world } = await withFaults({ kind });
    const abort = new AbortController();
    sandbox.faults[moment]("DeleteStack", () => setImmediate(() => abort.abort()));
    await expect(cfn.deleteStack({ StackName }, { abortSignal: abort.signal })).rejects.toThrow("aborted");
    expect(sandbox.writes[0].status).toBeUndefined();
    expect(world.operations).toHaveLength(started);
  });

  it("serves stale reads from before the newest operation", async () => {
    const { cfn, sandbox, settled, events, statuses } = await withFaults();
    const before = [await events(StackName), await statuses(StackName)];
    await cfn.deleteStack({ StackName, RetainResources: ["AppGroup", "AppSubnet", "Vpc"] });
    const remove = sandbox.faults.add({ kind: "stale-read" });
    expect((await settled(StackName)).StackStatus).toBe("DELETE_FAILED");
    expect([await events(StackName), await statuses(StackName)]).toEqual(before);
    remove();
    expect((await settled(StackName)).StackStatus).toBe("DELETE_COMPLETE");
  });

  it("gives the same events through tiny and empty pages", async () => {
    const { sandbox, events } = await withFaults();
    const whole = await events(StackName);
    sandbox.faults.add({ kind: "tiny-pages", size: 1 });
    sandbox.faults.add({ kind: "empty-pages" });
    expect(await events(StackName)).toEqual(whole);
    expect(sandbox.requests).toHaveLength(1 + 2 * whole.length);
  });

  it("lets a second operator get in first", async () => {
    const { cfn, world } = await withFaults({ kind: "second-operator" });
    await cfn.deleteStack({ StackName, ClientRequestToken: "mine" });
    expect(world.operations).toMatchObject([
      { actor: { name: "dana" }, token: expect.stringMatching(/^Console-DeleteStack-/) },
    ]);
  });

  it("runs hooks on either side of a request's effect, and holds a paused operation", async () => {
    const { cfn, sandbox, world, describe, settled } = await withFaults();
    const seen = [];
    sandbox.faults.before("DeleteStack", () => seen.push(world.stack(StackName).status));
    sandbox.faults.after("DeleteStack", () => seen.push(world.stack(StackName).status));
    world.pause();
    await cfn.deleteStack({ StackName });
    expect(seen).toEqual(["DELETE_FAILED", "DELETE_IN_PROGRESS"]);
    expect((await describe(StackName)).StackStatus).toBe("DELETE_IN_PROGRESS");
    world.resume();
    expect((await settled(StackName)).StackStatus).toBe("DELETE_FAILED");
  });
});
