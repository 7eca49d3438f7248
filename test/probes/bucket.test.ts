import { expect, test } from "vitest";
import { bucketIn, emptyByHand, numberedKeys, putObjects } from "../../src/sandbox/services/buckets.ts";
import { assessed, optionIn, sandboxFor, sessionOn, take } from "../support/live.ts";
import { afterDelete, cleanerFor, findingOf, named, probeText, recommended } from "./support.ts";

const holding = (keys, settings = {}) =>
  afterDelete({ Data: named("S3::Bucket", "data") }, (world) =>
    Object.assign(putObjects(world, "data", keys), settings),
  );
const keysLeft = ({ world }) => bucketIn(world, "data").versions.map(({ key }) => key);

test("a full bucket is recovered by keeping it, with every object and its key", async () => {
  const sandbox = await sandboxFor("full-bucket");
  const session = await sessionOn(sandbox, "shop");
  const { assessment } = session.state();
  expect(probeText(findingOf(assessment))).toContain(
    "1,160 objects, 220 older versions, 40 delete markers (424.2 MB)",
  );
  expect(recommended(assessment)).toBe("retain");
  await take(session, "retain");
  expect(sandbox.world.stack("shop").status).toBe("DELETE_COMPLETE");
  expect(bucketIn(sandbox.world, "shop-assets").versions).toHaveLength(1420);
  expect(sandbox.world.destroyed).toEqual([]);
});

test("a full bucket is recovered by emptying it, and the retry is a step of its own", async () => {
  const sandbox = await sandboxFor("full-bucket");
  const session = await sessionOn(sandbox, "shop");
  expect(optionIn(session.state().assessment, "empty-bucket")).toMatchObject({
    recommended: false,
    next: {
      confirmation: "name",
      effects: [{ physicalId: "shop-assets", fate: "destroyed", holdsData: true }],
    },
  });
  expect(await take(session, "empty-bucket")).toMatchObject({ kind: "settled", succeeded: true });
  expect(sandbox.writes.map(({ action, params }) => [action, params.ExpectedBucketOwner])).toEqual(
    Array(2).fill(["DeleteObjects", "111122223333"]),
  );
  expect(recommended(session.state().assessment)).toBe("retry");
  await take(session, "retry");
  expect(sandbox.world.destroyed.map(({ logicalId }) => logicalId)).toEqual(["Assets", "AssetsKey"]);
});

test("a bucket that was emptied by hand makes the retry the recommendation", async () => {
  const sandbox = await holding(["a"]);
  emptyByHand(sandbox.world, "data");
  const assessment = await assessed(sandbox, "app");
  expect(recommended(assessment)).toBe("retry");
  expect(optionIn(assessment, "empty-bucket")).toBeUndefined();
});

test("a listing that is cut short says 'at least', and does not vouch that the bucket is quiet", async () => {
  const sandbox = await holding(numberedKeys("k", 5200));
  const { next } = optionIn(await assessed(sandbox, "app"), "empty-bucket");
  expect(next.effects[0].note).toContain("at least 5,000 objects");
  expect(next.warnings.join()).toContain("not known whether something still writes");
});

test("the preview names a live writer, a replica and a folder that does not belong", async () => {
  const sandbox = await holding(
    [...numberedKeys("api/dev/", 30), "api/prod/code.zip", ...numberedKeys("api/test/", 30)],
    { replica: "arn:aws:s3:::copy" },
  );
  const before = optionIn(await assessed(sandbox, "app"), "empty-bucket").next;
  putObjects(sandbox.world, "data", ["api/dev/new"]);
  const after = optionIn(await assessed(sandbox, "app"), "empty-bucket").next;
  expect(before.warnings.join()).toMatch(
    /Nothing that is there now was written after.*api\/prod\/code\.zip.*replicates to arn:aws:s3:::copy/,
  );
  expect(after.warnings.join()).toContain("Something still writes there");
  expect(after.digest).toBe(before.digest);
});

test("awkward keys and unfinished uploads go", async () => {
  const keys = ["a b+c", "100%", "<&>\"'", "line\nbreak", "bell\u0007", " padded ", "ключ/😀", "a//b", "%2F"];
  const sandbox = await holding(keys, { uploads: [{ key: "big file+1", id: "u1" }] });
  expect(await (await cleanerFor(sandbox))()).toEqual({
    done: 10,
    failed: [],
    failedCount: 0,
    failure: null,
  });
  expect(bucketIn(sandbox.world, "data")).toEqual({ versions: [], uploads: [] });
});

test("refused keys are reported once each, and all behind them still go", async () => {
  const guarded = numberedKeys("legal/", 1100);
  const sandbox = await holding([...numberedKeys("a/", 300), ...guarded, ...numberedKeys("z/", 900)], {
    guardedPrefix: "legal/",
  });
  const result = await (await cleanerFor(sandbox))();
  expect(result).toMatchObject({ done: 1200, failedCount: 1100, failure: null });
  expect(result.failed).toHaveLength(50);
  expect(result.failed[0]).toBe("legal/0001: Access Denied");
  expect(keysLeft(sandbox)).toEqual(guarded);
});

test("an interrupt stops between batches, and a second run finishes", async () => {
  const sandbox = await holding(numberedKeys("k", 2300));
  const clean = await cleanerFor(sandbox);
  const stop = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) === 2 && stop.abort();
  expect((await clean({ signal: stop.signal, onProgress })).done).toBe(1000);
  expect(seen.at(-1)).toEqual({ done: 1000, total: 2300, unit: "entries" });
  expect(keysLeft(sandbox)).toHaveLength(1300);
  expect((await clean()).done).toBe(1300);
});

test("throttles and lost answers do not stop it", async () => {
  const sandbox = await holding(numberedKeys("k", 1500));
  const clean = await cleanerFor(sandbox);
  sandbox.faults.add({ kind: "lost-response", actions: ["DeleteObjects"], times: 1 });
  sandbox.faults.add({ kind: "throttle", actions: ["ListObjectVersions"], times: 2 });
  expect(await clean()).toMatchObject({ done: 1500, failure: null });
  expect(keysLeft(sandbox)).toEqual([]);
});

test("a bucket that has passed to another account is not touched", async () => {
  const sandbox = await holding(["a"]);
  const clean = await cleanerFor(sandbox);
  bucketIn(sandbox.world, "data").owner = "999999999999";
  expect(await clean()).toMatchObject({ done: 0, failure: { why: "denied" } });
  expect(sandbox.writes).toEqual([]);
});

test("a denied probe is a gap with its commands, and changes no call", async () => {
  const sandbox = await holding(["a"]);
  const calls = ({ options }) =>
    options.flatMap(({ id, next }) => (next?.kind === "call" ? [[id, next.digest]] : []));
  const allowed = await assessed(sandbox, "app");
  sandbox.deny("s3:*");
  const denied = await assessed(sandbox, "app");
  const gap = denied.diagnosis.gaps.find(({ detail }) => detail === "s3:ListBucketVersions");
  expect(gap.why).toBe("denied");
  expect(gap.commands[0].slice(0, 4)).toEqual(["s3api", "list-object-versions", "--bucket", "data"]);
  expect(recommended(denied)).toBe("retain");
  expect(optionIn(denied, "empty-bucket")).toBeUndefined();
  expect(calls(denied)).toEqual(calls(allowed));
});
