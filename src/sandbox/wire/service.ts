import type { IncomingHttpHeaders } from "node:http";
import type { AwsError } from "../model/errors.ts";
import type { Actor } from "../model/identities.ts";
import type { Behaviours } from "../model/spec.ts";
import type { World } from "../model/world.ts";
import type { Paging } from "./paging.ts";
import type { Params } from "./params.ts";

export interface RawRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface ServiceRequest {
  raw: RawRequest;
  action: string;
  params: Params;
  region: string;
  actor: Actor;
  requestId: string;
  paging: Paging;
  /** Set by a fault: answer as if the newest operation had not begun. */
  stale: boolean;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body: string;
}

/** One AWS service. The server adds logging, denials and faults around it. */
export interface Service {
  /** Its name in the credential scope of a signed request. */
  scope: string;
  claimsUnsigned?(raw: RawRequest): boolean;
  parse(raw: RawRequest): { action: string; params: Params };
  /** `<scope>:<action>` by default. */
  iamAction?(action: string): string;
  /** Refuses by throwing an `AwsError`. */
  handle(request: ServiceRequest, world: World): Reply;
  refuse(error: AwsError, requestId: string): Reply;
  /** Where they differ from `AccessDenied`, `Throttling` and `ExpiredToken`. */
  codes?: { denied?: string; throttled?: string; expired?: string };
  /** How each resource of a type behaves, unless its own spec says otherwise. */
  behaviours?: Record<string, Behaviours>;
}
