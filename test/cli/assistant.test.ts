import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { SCENARIOS } from "../../src/sandbox/index.ts";
import { launch, unstick } from "../support/cli.ts";
import { sandboxFor } from "../support/live.ts";

test("without a terminal, recover prints as diagnose and list do, and writes nothing", async () => {
  const sandbox = await sandboxFor("full-bucket");
  const input = "\nshop\ny\n";
  const one = await unstick(["shop"], { env: sandbox.env, input });
  expect(one).toMatchObject({ code: 2, stdout: expect.stringContaining("shop is stuck") });
  const all = await unstick([], { env: sandbox.env, input });
  expect(all).toMatchObject({ code: 0, stdout: expect.stringMatching(/shop +DELETE_FAILED/) });
  expect(sandbox.writes).toEqual([]);
});

test("the demo ignores the operator's AWS settings", async () => {
  const other = await sandboxFor("full-bucket");
  const env = {
    ...other.env,
    AWS_ENDPOINT_URL_CLOUDFORMATION: other.url,
    AWS_PROFILE: "absent",
    HTTP_PROXY: other.url,
  };
  const { code, stdout } = await unstick(["demo", "full-bucket"], { env });
  expect(code).toBe(2);
  expect(stdout).toMatch(/shop is stuck.*--endpoint-url http:\/\/127\.0\.0\.1/s);
  expect(stdout).not.toContain("--profile");
  expect(other.requests).toEqual([]);
});

test("the demo names its scenarios, and refuses one that it does not have", async () => {
  const { stdout } = await unstick(["demo", "--list"]);
  expect(stdout.match(/^\S+/gm)).toEqual(SCENARIOS.map(({ id }) => id));
  const wrong = await unstick(["demo", "ful-bucket"]);
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("Did you mean full-bucket?") });
});

test("--serve prints the variables that point a client at every scenario", async () => {
  const server = launch(["demo", "--serve"]);
  onTestFinished(() => server.child.kill());
  await once(server.child.stdout, "data");
  const env = Object.fromEntries(
    [...server.output.stdout.matchAll(/^export (\w+)=(.*)$/gm)].map((match) => match.slice(1)),
  );
  const { stdout } = await unstick(["list"], { env });
  expect(stdout).toMatch(/platform.*shop/s);

  const taken = await unstick([
    "demo",
    "full-bucket",
    "--serve",
    "--port",
    new URL(env.AWS_ENDPOINT_URL).port,
  ]);
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining("Give another --port") });
  server.child.kill("SIGINT");
  expect((await server.finished).code).toBe(0);
});
