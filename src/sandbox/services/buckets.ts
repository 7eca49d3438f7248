import type { Behaviour } from "../model/spec.ts";
import type { World } from "../model/world.ts";

export interface Version {
  key: string;
  id: string;
  at: number;
  /** Null for a delete marker. */
  bytes: number | null;
}

export interface Bucket {
  /** By key, and newest first within a key. */
  versions: Version[];
  uploads: { key: string; id: string }[];
  objectLock?: "GOVERNANCE" | "COMPLIANCE";
  mfaDelete?: boolean;
  replica?: string;
  /** The bucket's policy denies deleting keys that start like this. */
  guardedPrefix?: string;
  /** Another account, where it is not the caller's. */
  owner?: string;
}

export const buckets = (): Map<string, Bucket> => new Map();

export const compareKeys = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

export function bucketIn(world: World, name: string): Bucket {
  const bucket = world.state(buckets).get(name) ?? { versions: [], uploads: [] };
  world.state(buckets).set(name, bucket);
  return bucket;
}

/** Writes a new version of each key, now. A size of null leaves a delete marker. */
export function putObjects(
  world: World,
  name: string,
  keys: string[],
  bytes: number | null = 48_000,
): Bucket {
  const bucket = bucketIn(world, name);
  const at = world.now();
  const added = keys.map((key, index) => ({
    key,
    id: `v${at}.${bucket.versions.length + index}`,
    at,
    bytes,
  }));
  bucket.versions = [...added, ...bucket.versions].sort((a, b) => compareKeys(a.key, b.key));
  return bucket;
}

export const numberedKeys = (prefix: string, count: number, suffix = ""): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${String(index + 1).padStart(4, "0")}${suffix}`);

/** For a bucket's `onCreate`: it gets these objects, and so will not delete until they are gone. */
export const fillsWith =
  (keys: string[]): Behaviour =>
  ({ world, resource }) => {
    putObjects(world, resource.physicalId, keys);
    return undefined;
  };

export function emptyByHand(world: World, name: string): void {
  bucketIn(world, name).versions = [];
}
