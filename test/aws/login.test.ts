import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { readerFor } from "../../src/aws/reader.ts";
import { connected, IDENTITY, keys, refuse, serve, setUp } from "./wire.ts";

const SERIAL = "arn:aws:iam::111122223333:mfa/you";
const ROLE = `[profile admin]\nrole_arn = arn:aws:iam::111122223333:role/Admin\nsource_profile = base\nmfa_serial = ${SERIAL}\n`;
const inAnHour = () => new Date(Date.now() + 3_600_000);
const eventuallyOk = (reader) =>
  vi.waitFor(async () => expect((await reader.caller()).ok).toBe(true), { timeout: 20_000, interval: 200 });

function sts({ params, region }, response) {
  if (region === "me-south-1") return refuse(response, 403, "InvalidClientTokenId");
  if (params.Action !== "AssumeRole") return response.end(IDENTITY);
  if (params.TokenCode !== "123456")
    return refuse(response, 403, "AccessDenied", "MultiFactorAuthentication failed");
  response.end(
    `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>${inAnHour().toISOString()}</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
  );
}

async function admin(askMfa, region = "us-east-1") {
  return readerFor(await connected({ profile: "admin", region, askMfa }));
}

it("says that there are no credentials, and sends nothing", async () => {
  const aws = await serve();
  setUp({ env: { AWS_ENDPOINT_URL: aws.url } });
  const { failure } = await readerFor(await connected()).caller();
  expect(failure).toMatchObject({ why: "credentials", message: "No AWS credentials were found." });
  expect(failure.next).toContain("aws configure");
  expect(aws.requests).toEqual([]);
});

it("asks for one MFA code, whatever the number of requests and regions, a disabled one included", async () => {
  const aws = await serve(sts);
  setUp({ config: ROLE, credentials: keys("base", "BASE"), env: { AWS_ENDPOINT_URL: aws.url } });
  const askMfa = vi.fn(async () => "123456");
  const readers = [await admin(askMfa), await admin(askMfa, "me-south-1"), await admin(askMfa, "eu-west-1")];
  await Promise.all(readers.map((reader) => reader.caller()));
  await Promise.all(readers.map((reader) => reader.caller()));
  expect(askMfa.mock.calls).toEqual([[SERIAL]]);
  expect(aws.requests.map(({ key }) => key)).toEqual(["BASE", ...Array(6).fill("ROLE")]);
});

it("fails all waiting requests on one wrong code, and asks again on the next try", async () => {
  const aws = await serve(sts);
  setUp({ config: ROLE, credentials: keys("base", "BASE"), env: { AWS_ENDPOINT_URL: aws.url } });
  const askMfa = vi.fn(async () => "123456").mockResolvedValueOnce("000000");
  const reader = await admin(askMfa);
  for (const { failure } of await Promise.all([reader.caller(), reader.stack("shop")])) {
    expect(failure).toMatchObject({ why: "credentials", next: "Try again with a new MFA code." });
  }
  expect(askMfa).toHaveBeenCalledTimes(1);
  await eventuallyOk(reader);
  expect(askMfa).toHaveBeenCalledTimes(2);
});

it("explains that MFA needs a terminal", async () => {
  const aws = await serve(sts);
  setUp({ config: ROLE, credentials: keys("base", "BASE"), env: { AWS_ENDPOINT_URL: aws.url } });
  expect((await (await admin(undefined)).caller()).failure.message).toContain("no terminal");
});

it("gives the SSO login command, and works on the same connection after the login", async () => {
  const aws = await serve(({ url, headers }, response) => {
    if (!url.startsWith("/federation/credentials")) return response.end(IDENTITY);
    const accessKeyId = headers["x-amz-sso_bearer_token"];
    const roleCredentials = {
      accessKeyId,
      secretAccessKey: "s",
      sessionToken: "t",
      expiration: inAnHour().getTime(),
    };
    response.end(JSON.stringify({ roleCredentials }));
  });
  const { home, write } = setUp({
    config:
      "[profile on-call]\nsso_session = corp\nsso_account_id = 111122223333\nsso_role_name = OnCall\n" +
      `[sso-session corp]\nsso_region = us-east-1\nsso_start_url = ${aws.url}/start\n`,
    env: { AWS_ENDPOINT_URL: aws.url },
  });
  mkdirSync(join(home, ".aws/sso/cache"), { recursive: true });
  const cache = `.aws/sso/cache/${createHash("sha1").update("corp").digest("hex")}.json`;
  write(cache, JSON.stringify({ accessToken: "OLD", expiresAt: new Date(0) }));
  const reader = readerFor(await connected({ profile: "on-call" }));

  const { failure } = await reader.caller();
  expect(failure).toMatchObject({ why: "credentials", message: "The SSO login has expired." });
  expect(failure.next).toContain("`aws sso login --profile on-call`");

  write(cache, JSON.stringify({ accessToken: "NEW", expiresAt: inAnHour() }));
  await eventuallyOk(reader);
  expect(aws.requests.at(-1).key).toBe("NEW");
});

it("picks up keys that were renewed in the credentials file", async () => {
  const aws = await serve(({ key }, response) =>
    key === "OLD" ? refuse(response, 403, "ExpiredToken") : response.end(IDENTITY),
  );
  const { write } = setUp({ credentials: keys("prod", "OLD"), env: { AWS_ENDPOINT_URL: aws.url } });
  const reader = readerFor(await connected({ profile: "prod" }));
  expect((await reader.caller()).failure).toMatchObject({
    why: "credentials",
    next: expect.stringContaining("prod"),
  });
  write("credentials", keys("prod", "NEW"));
  expect((await reader.caller()).ok).toBe(true);
});

it("runs a credential_process, and shows its own words when it fails", async () => {
  const aws = await serve();
  const { home, write } = setUp({ env: { AWS_ENDPOINT_URL: aws.url } });
  write(
    "config",
    `[profile vault]\ncredential_process = "${process.execPath}" "${join(home, "vault.cjs")}"\n`,
  );
  write("vault.cjs", 'console.error("the vault is sealed"); process.exit(1)');
  const reader = readerFor(await connected({ profile: "vault" }));
  expect((await reader.caller()).failure.message).toContain("the vault is sealed");

  write(
    "vault.cjs",
    'console.log(JSON.stringify({ Version: 1, AccessKeyId: "VAULT", SecretAccessKey: "s" }))',
  );
  await eventuallyOk(reader);
  expect(aws.requests).toMatchObject([{ key: "VAULT" }]);
});
