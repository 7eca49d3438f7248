export const ACCOUNT = "111122223333";

/** A principal: an assumed role with its session name, or an IAM user when there is no role. */
export interface Actor {
  name: string;
  role?: string;
  account?: string;
  userAgent?: string;
  /** The AWS service that acts on the principal's behalf. */
  invokedBy?: string;
}

const OPERATOR: Actor = { role: "OnCall", name: "you" };
export const PIPELINE: Actor = { role: "DeployPipeline", name: "build-4127" };

export function person(name: string): Actor {
  return { role: "Developer", name, userAgent: "AWS Internal" };
}

export function partitionOf(region: string): string {
  if (region.startsWith("cn-")) return "aws-cn";
  return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
}

export function arnOf({ name, role, account = ACCOUNT }: Actor, region: string): string {
  const partition = partitionOf(region);
  return role
    ? `arn:${partition}:sts::${account}:assumed-role/${role}/${name}`
    : `arn:${partition}:iam::${account}:user/${name}`;
}

export function principalIdOf({ name, role }: Actor): string {
  return role ? `AROAEXAMPLEROLEID0001:${name}` : "AIDAEXAMPLEUSERID0001";
}

export function roleNameOf(roleArn: string): string {
  return roleArn.slice(roleArn.lastIndexOf("/") + 1);
}

interface Denial {
  pattern: RegExp;
  region?: string;
}

/** Who is behind each access key, and what callers may not do. Signatures are not checked. */
export class Identities {
  readonly #actors = new Map<string, Actor>();
  readonly #mfaCodes = new Map<string, string>();
  readonly #denials = new Set<Denial>();

  add(accessKeyId: string, actor: Actor): void {
    this.#actors.set(accessKeyId, actor);
  }

  actorOf(accessKeyId: string): Actor {
    return this.#actors.get(accessKeyId) ?? OPERATOR;
  }

  requireMfa(roleArn: string, code: string): void {
    this.#mfaCodes.set(roleArn, code);
  }

  mfaCodeOf(roleArn: string): string | undefined {
    return this.#mfaCodes.get(roleArn);
  }

  /** Denies an IAM action, in which `*` is a wildcard. Returns the function that allows it again. */
  deny(action: string, region?: string): () => void {
    const denial = { pattern: new RegExp(`^${action.replaceAll("*", ".*")}$`, "i"), region };
    this.#denials.add(denial);
    return () => this.#denials.delete(denial);
  }

  isDenied(action: string, region: string): boolean {
    return [...this.#denials].some(
      (denial) => denial.pattern.test(action) && (denial.region ?? region) === region,
    );
  }
}
