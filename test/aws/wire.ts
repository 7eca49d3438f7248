// Bare loopback servers, for what the sandbox does not model: proxies, TLS, SSO and broken answers.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { connect } from "../../src/aws/connect.ts";

export const IDENTITY =
  "<GetCallerIdentityResponse><GetCallerIdentityResult><Account>111122223333</Account><Arn>arn:aws:iam::111122223333:user/you</Arn></GetCallerIdentityResult></GetCallerIdentityResponse>";

export function refuse(response, status, code, message = code) {
  response.statusCode = status;
  response.end(
    `<ErrorResponse><Error><Code>${code}</Code><Message>${message}</Message></Error></ErrorResponse>`,
  );
}

export async function serve(answer = (_seen, response) => response.end(IDENTITY), tls = undefined) {
  const requests = [];
  const listener = async (request, response) => {
    const [, key, region] =
      /Credential=([^/]+)\/\d+\/([^/]+)/.exec(request.headers.authorization ?? "") ?? [];
    const params = Object.fromEntries(new URLSearchParams(await text(request)));
    const seen = {
      key,
      region,
      params,
      url: request.url,
      headers: request.headers,
      count: requests.length + 1,
      at: Date.now(),
    };
    requests.push(seen);
    answer(seen, response);
  };
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`, requests, server, close };
}

/** A home directory with these AWS files, and no keys in the environment unless `env` has them. */
export function setUp({ config = "", credentials = "", env = {} }) {
  const home = mkdtempSync(join(tmpdir(), "unstick-home-"));
  const write = (name, content) => {
    writeFileSync(join(home, name), content);
    return join(home, name);
  };
  const variables = {
    HOME: home,
    AWS_CONFIG_FILE: write("config", config),
    AWS_SHARED_CREDENTIALS_FILE: write("credentials", credentials),
    AWS_ACCESS_KEY_ID: undefined,
    AWS_SECRET_ACCESS_KEY: undefined,
    ...env,
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  return { home, write };
}

export const keys = (profile, id) =>
  `[${profile}]\naws_access_key_id = ${id}\naws_secret_access_key = secret\n`;
export const ENV_KEYS = { AWS_ACCESS_KEY_ID: "FROMENV", AWS_SECRET_ACCESS_KEY: "secret" };

export const tryConnect = (options = {}) =>
  connect({ region: "us-east-1", profile: null, endpointUrl: null, ...options });

export async function connected(options = {}) {
  const result = await tryConnect(options);
  if (!result.ok) throw new Error(result.failure.message);
  return result.value;
}
