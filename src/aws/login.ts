import { fromEnv } from "@aws-sdk/credential-provider-env";
import type { FromIniInit } from "@aws-sdk/credential-provider-ini";
import { join } from "shlex";
import type { RequestHandler } from "./network.ts";
import { readSettings, type Section, type Settings } from "./settings.ts";
import { SetupError } from "./setup-error.ts";
import { assumeRole } from "./sts.ts";

export interface Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

/** One identity, shared by every client and region, so that an MFA code is asked for once. */
export interface Login {
  credentials(): Promise<Credentials>;
  /** AWS rejected these. The next request reads the files again, and so finds a new login. */
  forget(rejected: Credentials): void;
  /** How to log in again. */
  advice: string;
}

interface LoginOptions {
  profileFlag: string | null;
  /** For the STS client that assumes roles. */
  sts: { region: string; endpoint: string | undefined; requestHandler: RequestHandler };
  askMfa(serial: string): Promise<string>;
}

const RENEW_BEFORE_MS = 60_000;
/** Long enough for the requests already queued to share one failure, and so one prompt. */
const FAILURE_HELD_MS = 1000;
const SOURCE_KEYS = [
  "aws_access_key_id",
  "role_arn",
  "credential_process",
  "sso_session",
  "sso_start_url",
  "login_session",
];

const hasSource = (section: Section): boolean => SOURCE_KEYS.some((key) => section[key]);

/** The profile at the far end of a chain of assumed roles: the one that is logged in to. */
function sourceProfile(profiles: Settings["profiles"], name: string, visited: string[] = []): string {
  const source = profiles[name]?.source_profile;
  return source && !visited.includes(source) ? sourceProfile(profiles, source, [...visited, name]) : name;
}

function adviceFor({ profile, profiles, useEnvironmentKeys }: Settings): string {
  if (useEnvironmentKeys) {
    return "Export fresh AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN and start again, or use --profile.";
  }
  const name = sourceProfile(profiles, profile);
  const section = profiles[name] ?? {};
  const run = (...words: string[]): string => `\`${join(["aws", ...words, "--profile", name])}\``;
  if (section.sso_session || section.sso_start_url) return `Run ${run("sso", "login")}, then try again.`;
  if (section.login_session) return `Run ${run("login")}, then try again.`;
  if (section.credential_process) {
    return `Log in to the tool behind the credential_process of profile ${name}, then try again.`;
  }
  if (profiles[profile]?.mfa_serial) return "Try again with a new MFA code.";
  if (section.aws_access_key_id)
    return `Renew the keys of profile ${name} (${run("configure")}), then try again.`;
  return "Choose a profile with --profile, or set one up with `aws configure` or `aws configure sso`.";
}

/** The code is asked for here, after the source profile has proved to work, so that none is typed in vain. */
function roleAssumer({ sts, askMfa }: LoginOptions): FromIniInit["roleAssumer"] {
  return async (credentials, input) => {
    const TokenCode = input.SerialNumber ? await askMfa(input.SerialNumber) : undefined;
    return assumeRole({ ...sts, credentials, ignoreConfiguredEndpointUrls: true }, { ...input, TokenCode });
  };
}

async function obtain(options: LoginOptions): Promise<Credentials> {
  const { profileFlag, sts } = options;
  const { profile, section, useEnvironmentKeys } = await readSettings(profileFlag);
  if (useEnvironmentKeys) {
    if (!process.env.AWS_SECRET_ACCESS_KEY) {
      throw new SetupError(
        "AWS_ACCESS_KEY_ID is set without AWS_SECRET_ACCESS_KEY.",
        "Set both, or neither.",
      );
    }
    return fromEnv()();
  }
  const init = {
    profile,
    ignoreCache: true,
    clientConfig: { requestHandler: sts.requestHandler },
    parentClientConfig: { region: sts.region },
  };
  // A profile that fails must not fall through to the machine's own role, as the default chain lets it.
  if (hasSource(section)) {
    const { fromIni } = await import("@aws-sdk/credential-provider-ini");
    return fromIni({ ...init, mfaCodeProvider: async () => "", roleAssumer: roleAssumer(options) })();
  }
  const { defaultProvider } = await import("@aws-sdk/credential-provider-node");
  return defaultProvider(init)();
}

export function loginFor(settings: Settings, options: LoginOptions): Login {
  let current: Promise<Credentials> | null = null;
  let held: Credentials | null = null;
  let validUntil = 0;

  async function renew(): Promise<Credentials> {
    validUntil = Number.POSITIVE_INFINITY;
    try {
      held = await obtain(options);
      const renewAt = (held.expiration?.getTime() ?? Number.POSITIVE_INFINITY) - RENEW_BEFORE_MS;
      validUntil = Math.max(renewAt, Date.now() + FAILURE_HELD_MS);
      return held;
    } catch (error) {
      validUntil = Date.now() + FAILURE_HELD_MS;
      throw error;
    }
  }

  return {
    advice: adviceFor(settings),
    credentials() {
      if (!current || Date.now() >= validUntil) {
        held = null;
        current = renew();
      }
      return current;
    },
    forget(rejected) {
      if (rejected === held) current = null;
    },
  };
}
