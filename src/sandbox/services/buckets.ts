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
  const added = keys.map((key) => ({ key, id: world.random.hex(16), at: world.now(), bytes }));
  bucket.versions = [...added, ...bucket.versions].sort((a, b) => compareKeys(a.key, b.key));
  return bucket;
}

export function emptyByHand(world: World, name: string): void {
  bucketIn(world, name).versions = [];
}
