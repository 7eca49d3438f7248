import { expect, test } from "vitest";
import { stackAddress } from "../../src/cli/stack-argument.ts";
import { unstick } from "../support/cli.ts";
import { sandboxFor } from "../support/live.ts";

const OTHER_ACCOUNT = "arn:aws:cloudformation:us-east-1:999988887777:stack/shop/1234";
const NO_KEYS = { AWS_ACCESS_KEY_ID: undefined, AWS_SECRET_ACCESS_KEY: undefined };
const NO_REGION = { AWS_REGION: undefined, AWS_DEFAULT_REGION: undefined };

test.each([
  ["no credentials", ["diagnose", "shop"], NO_KEYS, /credentials[\s\S]*--profile/i],
  ["no region", ["diagnose", "shop"], NO_REGION, /region[\s\S]*--region/],
  ["an unknown stack", ["diagnose", "nothing-like-it"], {}, /does not exist in us-east-1[\s\S]*unstick list/],
  ["a mistyped stack", ["apply", "shpo", "--approve", "1"], {}, /Did you mean shop\?/],
  ["another account's stack", ["diagnose", OTHER_ACCOUNT], {}, /account 999988887777[\s\S]*--profile/],
  ["a path for a stack", ["diagnose", "./events.json"], {}, /--file/],
  ["no stack", ["diagnose"], {}, /needs a stack or a file/],
  ["a wrong flag", ["diagnose", "shop", "--jsno"], {}, /unknown option '--jsno'[\s\S]*diagnose --help/],
  ["a mistyped command", ["diagnos", "shop"], {}, /no command "diagnos"[\s\S]*diagnose/],
  ["another command's flag", ["shop", "--markdown"], {}, /--markdown goes with diagnose and report/],
  ["an empty profile", ["diagnose", "shop", "--profile", ""], {}, /--profile.*empty/],
  ["two formats", ["diagnose", "shop", "--json", "--markdown"], {}, /cannot be used with/],
  ["no digest", ["apply", "shop"], {}, /--approve/],
  ["a role that is no ARN", ["diagnose", "shop", "--role-arn", "Admin"], {}, /role\/NAME/],
  ["a file that is not events", ["diagnose", "--file", "LICENSE"], {}, /LICENSE[\s\S]*describe-stack-events/],
  ["an unquoted message", ["explain", "Rate", "exceeded"], {}, /single quotes/],
])("%s gets one clear message", async (_, args, env, message) => {
  const sandbox = await sandboxFor("full-bucket");
  const { code, stdout, stderr } = await unstick(args, { env: { ...sandbox.env, ...env } });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |bug in unstick/);
  expect({ code, stdout, writes: sandbox.writes }).toEqual({ code: 1, stdout: "", writes: [] });
});

const ARN = "arn:aws:cloudformation:eu-west-2:111122223333:stack/shop/0a1b-2c";
const CONSOLE = "https://eu-west-2.console.aws.amazon.com/cloudformation/home";

test.each([
  ARN,
  `"${ARN}",`,
  encodeURIComponent(ARN),
  `<${CONSOLE}#/stacks?filteringText=${ARN.replace("shop", "other")}&stackId=${ARN}>`,
  `${CONSOLE.replace("https://", "")}#/stacks?stackId=${ARN}`,
  `${CONSOLE}?region=eu-west-2#/stacks/events?filteringText=&stackId=${encodeURIComponent(ARN)}&viewNested=true`,
  `${CONSOLE}#/stacks/${encodeURIComponent(ARN)}/overview`,
  `https://example.awsapps.com/start/#/console?destination=${encodeURIComponent(`${CONSOLE}#/stacks?stackId=${encodeURIComponent(ARN)}`)}`,
])("an ARN or a URL brings its own region: %s", (argument) => {
  expect(stackAddress(argument)).toEqual({ stack: ARN, region: "eu-west-2" });
});

test.each([
  [CONSOLE, "eu-west-2"],
  ["https://111122223333-ab12cd34.eu-west-2.console.aws.amazon.com/cloudformation/home", "eu-west-2"],
  ["https://console.amazonaws-us-gov.com/cloudformation/home?region=us-gov-west-1", "us-gov-west-1"],
  ["https://cn-north-1.console.amazonaws.cn/cloudformation/home", "cn-north-1"],
])("a URL may name the stack by name: %s", (home, region) => {
  expect(stackAddress(`${home}#/stacks/stackinfo?stackId=shop`)).toEqual({ stack: "shop", region });
});
