import { describe, expect, it } from "vitest";
import { findingsOf, rolesOf } from "./history.ts";

describe("triggers", () => {
  it("are all that failed on their own account, even within one second", () => {
    const roles = rolesOf(`
      0 app CREATE_IN_PROGRESS User Initiated
      0 app/A CREATE_FAILED Invalid value
      0 app/B CREATE_FAILED Resource creation cancelled
      0 app/C CREATE_FAILED c already exists
      0 app ROLLBACK_IN_PROGRESS The following resource(s) failed to create: [A, B, C]. Rollback requested by user.
      0 app ROLLBACK_COMPLETE`);
    expect(roles).toEqual(["trigger A", "trigger C", "cascade B"]);
  });

  it.each([
    "Resource creation cancelled",
    "The following resource(s) failed to create: [B]. . Rollback requested by user.",
    "The following resource(s) failed to create: [B]. Delete requested by user.",
  ])("leave out a cancelled child that says: %s", (reason) => {
    const roles = rolesOf(`
      0 app CREATE_IN_PROGRESS User Initiated
      1 Kid CREATE_IN_PROGRESS User Initiated
      2 app/A CREATE_FAILED Invalid value
      3 Kid/B CREATE_FAILED Resource creation cancelled
      3 Kid CREATE_FAILED ${reason}
      4 app/Kid CREATE_FAILED Resource creation cancelled
      5 app ROLLBACK_IN_PROGRESS The following resource(s) failed to create: [A, Kid].
      9 app ROLLBACK_COMPLETE`);
    expect(roles).toEqual(["trigger A", "cascade B", "cascade Kid"]);
  });

  it("leave out a parent whose child was only cancelled", () => {
    const roles = rolesOf(`
      0 app CREATE_IN_PROGRESS User Initiated
      1 Kid CREATE_IN_PROGRESS User Initiated
      2 app/A CREATE_FAILED Invalid value
      3 Kid/B CREATE_FAILED Resource creation cancelled
      3 Kid CREATE_FAILED The following resource(s) failed to create: [B].
      4 app/Kid CREATE_FAILED Embedded stack Kid was not successfully created: The following resource(s) failed to create: [B].
      5 app ROLLBACK_IN_PROGRESS The following resource(s) failed to create: [A, Kid].
      9 app ROLLBACK_COMPLETE`);
    expect(roles).toEqual(["trigger A", "cascade B", "cascade Kid"]);
  });

  it("do not call it an interruption when a failed create deletes itself", () => {
    const [trigger] = findingsOf(`
      0 app CREATE_IN_PROGRESS User Initiated
      2 app DELETE_IN_PROGRESS No export named shared-vpc found. Delete requested by user.
      9 app DELETE_COMPLETE`);
    expect(trigger).toMatchObject({ role: "trigger", cause: "resource-missing" });
  });

  it("do not include what a clean-up cannot delete inside a removed child", () => {
    const roles = rolesOf(`
      0 app UPDATE_IN_PROGRESS User Initiated
      1 app UPDATE_COMPLETE_CLEANUP_IN_PROGRESS
      2 app/Kid DELETE_IN_PROGRESS
      2 Kid DELETE_IN_PROGRESS User Initiated
      3 Kid/A DELETE_FAILED The bucket you tried to delete is not empty
      4 Kid/B DELETE_IN_PROGRESS`);
    expect(roles).toEqual(["waiting B"]);
  });

  it("come from the latest incident only", () => {
    const roles = rolesOf(`
      0 app UPDATE_IN_PROGRESS User Initiated
      1 app/Old UPDATE_FAILED Invalid value
      2 app UPDATE_ROLLBACK_IN_PROGRESS
      3 app/Old UPDATE_COMPLETE
      3 app UPDATE_ROLLBACK_COMPLETE
      3 app DELETE_IN_PROGRESS User Initiated
      4 app/New DELETE_FAILED It has a dependent object
      5 app DELETE_FAILED The following resource(s) failed to delete: [New].`);
    expect(roles).toEqual(["trigger New", "blocker New"]);
  });
});

describe("blockers", () => {
  it("are found under a child that froze in its rollback", () => {
    const roles = rolesOf(`
      0 app UPDATE_IN_PROGRESS User Initiated
      1 Mid UPDATE_IN_PROGRESS User Initiated
      2 Leaf UPDATE_IN_PROGRESS User Initiated
      3 app/A UPDATE_FAILED Invalid value
      4 app UPDATE_ROLLBACK_IN_PROGRESS The following resource(s) failed to update: [A].
      5 app/Mid UPDATE_IN_PROGRESS
      5 Mid UPDATE_ROLLBACK_IN_PROGRESS Initiated by parent stack
      6 Mid/Leaf UPDATE_IN_PROGRESS
      6 Leaf UPDATE_ROLLBACK_IN_PROGRESS Initiated by parent stack
      7 Leaf/B UPDATE_FAILED b does not exist
      8 Leaf UPDATE_ROLLBACK_FAILED The following resource(s) failed to update: [B].
      9 app UPDATE_ROLLBACK_FAILED The following resource(s) failed to update: [Mid].`);
    expect(roles).toEqual(["trigger A", "blocker B"]);
  });

  it("are not looked for in a child that was retained", () => {
    const roles = rolesOf(`
      0 app DELETE_IN_PROGRESS User Initiated
      1 Kid DELETE_IN_PROGRESS User Initiated
      2 Kid/A DELETE_FAILED It has a dependent object
      3 Kid DELETE_FAILED The following resource(s) failed to delete: [A].
      4 app/Kid DELETE_FAILED Embedded stack Kid was not successfully deleted
      5 app DELETE_FAILED The following resource(s) failed to delete: [Kid].
      6 app DELETE_IN_PROGRESS User Initiated
      7 app/Kid DELETE_SKIPPED
      8 app/B DELETE_FAILED It has a dependent object
      9 app DELETE_FAILED The following resource(s) failed to delete: [B].`);
    expect(roles).toEqual(["trigger A", "blocker B", "leftover Kid", "cascade Kid"]);
  });

  it("leave out what an earlier attempt failed on and a later one got past", () => {
    const roles = rolesOf(`
      0 app UPDATE_IN_PROGRESS User Initiated
      1 app/A UPDATE_FAILED Invalid value
      2 app UPDATE_ROLLBACK_IN_PROGRESS The following resource(s) failed to update: [A].
      3 app/B UPDATE_FAILED Rate exceeded
      4 app UPDATE_ROLLBACK_FAILED The following resource(s) failed to update: [B].
      5 app UPDATE_ROLLBACK_IN_PROGRESS User Initiated
      6 app/B UPDATE_COMPLETE
      7 app/C UPDATE_FAILED c does not exist
      8 app UPDATE_ROLLBACK_FAILED The following resource(s) failed to update: [C].`);
    expect(roles).toEqual(["trigger A", "blocker C"]);
  });

  it("include a failed create that the rollback made again", () => {
    const roles = rolesOf(`
      0 app UPDATE_IN_PROGRESS User Initiated
      1 app/A UPDATE_FAILED Invalid value
      2 app UPDATE_ROLLBACK_IN_PROGRESS The following resource(s) failed to update: [A].
      3 app/A UPDATE_COMPLETE
      3 app/B CREATE_FAILED b already exists
      4 app UPDATE_ROLLBACK_FAILED The following resource(s) failed to create: [B].`);
    expect(roles).toEqual(["trigger A", "blocker B"]);
  });
});

describe("what the stack waits for", () => {
  const deleting = `
    0 app DELETE_IN_PROGRESS User Initiated
    1 app/Kid DELETE_IN_PROGRESS
    1 Kid DELETE_IN_PROGRESS User Initiated
    2 Kid/A DELETE_IN_PROGRESS`;

  it.each([[[]], [["Kid"]], [["app", "Kid"]]])("is found when the events of %j are denied", (unread) => {
    expect(rolesOf(deleting, { unread })).toEqual(["waiting A"]);
  });

  it("is the old resource that a clean-up will try again", () => {
    const [waiting, ...others] = findingsOf(
      `0 app UPDATE_IN_PROGRESS User Initiated
       1 app UPDATE_COMPLETE_CLEANUP_IN_PROGRESS
       2 app/Old DELETE_IN_PROGRESS
       3 app/Old DELETE_FAILED It has a dependent object`,
      { now: 60 },
    );
    expect(others).toEqual([]);
    expect(waiting).toMatchObject({ role: "waiting", wait: { advice: "wait" } });
    expect(waiting.summary).toMatch(/could not delete Old/);
  });
});

it("forgets a skipped resource once it is deleted", () => {
  const roles = rolesOf(`
    0 app UPDATE_IN_PROGRESS User Initiated
    1 app/A UPDATE_FAILED Invalid value
    2 app UPDATE_ROLLBACK_IN_PROGRESS
    3 app/A UPDATE_COMPLETE Resource skipped during UpdateRollback
    3 app/B UPDATE_FAILED Invalid value
    4 app UPDATE_ROLLBACK_FAILED
    5 app DELETE_IN_PROGRESS User Initiated
    6 app/A DELETE_COMPLETE
    6 app/B DELETE_COMPLETE
    7 app DELETE_COMPLETE`);
  expect(roles).toEqual(["trigger A"]);
});

describe("what was kept", () => {
  const keptAfter = (reason, Data) =>
    findingsOf(
      `0 app DELETE_IN_PROGRESS User Initiated
       1 app/Data DELETE_FAILED ${reason}
       2 app DELETE_FAILED
       3 app DELETE_IN_PROGRESS User Initiated
       4 app/Data DELETE_SKIPPED
       5 app DELETE_COMPLETE`,
      { resources: { Data } },
    ).find(({ role }) => role === "leftover");

  it("does not need itself, and takes a name only if it has one", () => {
    const bucket = keptAfter("It is not empty", {
      Type: "AWS::S3::Bucket",
      Properties: { BucketName: "data" },
    });
    expect(bucket.summary).toMatch(/name stays taken/);
    expect(bucket.remedy.steps.map(({ text }) => text).join()).not.toMatch(/First remove/);
    expect(keptAfter("Access denied", { Type: "AWS::KMS::Key" }).summary).not.toMatch(/name/);
  });

  it("is not said to exist when its delete could not find it", () => {
    expect(keptAfter("The queue does not exist", { Type: "AWS::SQS::Queue" }).summary).toMatch(/may be gone/);
  });
});
