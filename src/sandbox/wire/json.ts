import type { AwsError } from "../model/errors.ts";
import type { Params } from "./params.ts";
import type { RawRequest, Reply } from "./service.ts";

export function parseJson({ headers, body }: RawRequest): { action: string; params: Params } {
  return {
    action: String(headers["x-amz-target"]).split(".").at(-1) ?? "",
    params: JSON.parse(body || "{}"),
  };
}

export function jsonReply(value: object, status = 200): Reply {
  return { status, headers: { "content-type": "application/x-amz-json-1.1" }, body: JSON.stringify(value) };
}

export function jsonRefusal({ code, message, status }: AwsError): Reply {
  return jsonReply({ __type: code, message }, status);
}
