import { describe, expect, it } from "vitest";
import { shellText } from "../../src/actions/shell.ts";
import { readerFor } from "../../src/aws/reader.ts";
import { connected, ENV_KEYS, keys, serve, setUp, tryConnect } from "./wire.ts";

const credentials = keys("default", "DEFAULT") + keys("prod", "PROD") + keys("dev", "DEV");
const config =
  "[default]\nregion = eu-west-1\n[profile prod]\nregion = eu-west-2\n[profile dev]\nregion = eu-west-3\n";

describe("precedence, as in the AWS CLI", () => {
  it.each([
    ["the default profile", null, {}, "DEFAULT", "eu-west-1", null],
    ["AWS_PROFILE", null, { AWS_PROFILE: "prod" }, "PROD", "eu-west-2", "prod"],
    ["AWS_DEFAULT_PROFILE", null, { AWS_DEFAULT_PROFILE: "prod" }, "PROD", "eu-west-2", "prod"],
    ["--profile over AWS_PROFILE", "dev", { AWS_PROFILE: "prod" }, "DEV", "eu-west-3", "dev"],
    ["--profile over keys in the environment", "dev", ENV_KEYS, "DEV", "eu-west-3", "dev"],
    [
      "keys in the environment over AWS_PROFILE",
      null,
      { ...ENV_KEYS, AWS_PROFILE: "prod" },
      "FROMENV",
      "eu-west-2",
      null,
    ],
    [
      "AWS_DEFAULT_REGION over the profile",
      null,
      { AWS_DEFAULT_REGION: "us-west-1" },
      "DEFAULT",
      "us-west-1",
      null,
    ],
    [
      "AWS_REGION over AWS_DEFAULT_REGION",
      null,
      { AWS_REGION: "us-west-2", AWS_DEFAULT_REGION: "us-west-1" },
      "DEFAULT",
      "us-west-2",
      null,
    ],
  ])("%s", async (_name, profile, env, key, region, printedProfile) => {
    const aws = await serve();
    setUp({ config, credentials, env });
    const connection = await connected({ region: null, profile, endpointUrl: aws.url });
    await readerFor(connection).caller();
    expect(aws.requests).toMatchObject([{ key, region }]);
    expect(connection.target).toEqual({ region, profile: printedProfile, endpointUrl: aws.url });
  });

  it("reads a config file saved with a byte-order mark and CRLF", async () => {
    setUp({ config: `\ufeff${config.replaceAll("\n", "\r\n")}` });
    expect((await connected({ region: null })).target.region).toBe("eu-west-1");
  });
});

describe("endpoints", () => {
  it("takes a service's own endpoint from the chosen profile, and prints it for that service only", async () => {
    const [general, sts] = [await serve(), await serve()];
    setUp({
      credentials,
      config: `[profile prod]\nendpoint_url = ${general.url}\nservices = local\n[services local]\nsts =\n  endpoint_url = ${sts.url}\n`,
      env: { AWS_ENDPOINT_URL: undefined },
    });
    const connection = await connected({ profile: "prod" });
    expect(connection.configFor("sts").endpoint).toBe(sts.url);
    expect(connection.configFor("cloudformation").endpoint).toBe(general.url);
    await readerFor(connection).caller();
    expect(sts.requests).toHaveLength(1);
    expect(shellText(["sts", "get-caller-identity"], connection.target)).toContain(sts.url);
    expect(shellText(["s3api", "list-buckets"], connection.target)).toContain(general.url);
  });

  it("puts --endpoint-url over a service's variable, and that over AWS_ENDPOINT_URL", async () => {
    setUp({ env: { AWS_ENDPOINT_URL_CLOUDWATCH_LOGS: "http://127.0.0.1:2" } });
    expect((await connected()).target.serviceEndpoints).toEqual({ logs: "http://127.0.0.1:2" });
    const flagged = await connected({ endpointUrl: "http://127.0.0.1:3" });
    expect(flagged.configFor("cloudwatch_logs").endpoint).toBe("http://127.0.0.1:3");
  });

  it.each([
    ["us-gov-west-1", "cloudformation.us-gov-west-1.amazonaws.com"],
    ["cn-north-1", "cloudformation.cn-north-1.amazonaws.com.cn"],
  ])("addresses %s in its own partition", async (region, host) => {
    setUp({ env: { ...ENV_KEYS, AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "true" } });
    const connection = await connected({ region });
    const hosts = [];
    // Replaces the transport, so that nothing is sent.
    connection.config.requestHandler.handle = async (request) => {
      hosts.push(request.hostname);
      throw new Error("not sent");
    };
    await readerFor(connection).stack("shop");
    expect(hosts).toEqual([host]);
  });
});

describe("a set-up that cannot work", () => {
  it.each([
    [{ region: null }, {}, /No AWS region/, /--region/],
    [{ region: "us-east1" }, {}, /not an AWS region/, /us-east-1/],
    [{ profile: "prd" }, {}, /no AWS profile named "prd"/, /default, dev, prod/],
    [{ profile: "constructor" }, {}, /no AWS profile/, /--profile/],
    [{}, { AWS_PROFILE: "prd" }, /from AWS_PROFILE/, /--profile/],
    [{ endpointUrl: "localhost:4566" }, {}, /--endpoint-url.*not a URL/, /scheme/],
    [{}, { AWS_ENDPOINT_URL_S3: "nonsense" }, /AWS_ENDPOINT_URL_S3/, /scheme/],
    [{}, { AWS_CA_BUNDLE: "/no/such.pem" }, /cannot be read \(ENOENT\)/, /AWS_CA_BUNDLE/],
    [{}, { AWS_CA_BUNDLE: "package.json" }, /no PEM certificate/, /AWS_CA_BUNDLE/],
    [{}, { UNSTICK_TIMEOUT: "soon" }, /UNSTICK_TIMEOUT/, /seconds/],
    [{ sandbox: true }, {}, /loopback only/, /--endpoint-url/],
  ])("%j %j", async (options, env, message, next) => {
    setUp({ credentials, env });
    const { failure } = await tryConnect(options);
    expect(failure.message).toMatch(message);
    expect(failure.next).toMatch(next);
  });
});

it("keeps the operator's profile, keys, proxy and endpoint out of the sandbox", async () => {
  const [sandbox, elsewhere] = [await serve(), await serve()];
  setUp({
    credentials,
    env: {
      ...ENV_KEYS,
      AWS_PROFILE: "gone",
      HTTP_PROXY: elsewhere.url,
      AWS_ENDPOINT_URL_STS: elsewhere.url,
      AWS_USE_FIPS_ENDPOINT: "true",
    },
  });
  await readerFor(await connected({ sandbox: true, endpointUrl: sandbox.url })).caller();
  expect(sandbox.requests).toMatchObject([{ key: "sandbox" }]);
  expect(elsewhere.requests).toEqual([]);
});
