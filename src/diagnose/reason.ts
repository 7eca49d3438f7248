/** A status reason, taken apart once. */
export interface ParsedReason {
  /** The whole reason. */
  text: string;
  /** What the service said, without CloudFormation's wrapping. */
  message: string;
  service: string | null;
  statusCode: number | null;
  errorCode: string | null;
  requestId: string | null;
  handlerCode: string | null;
}

const field = (text: string, pattern: RegExp): string | null =>
  [...text.matchAll(pattern)].at(-1)?.[1]?.trim() ?? null;

export function parseReason(text: string): ParsedReason {
  const status = field(text, /Status Code: (\d{3})/g);
  return {
    text,
    message: text
      .replace(/^Resource handler returned message: "/, "")
      .replace(/"? ?\((Service|RequestToken): .*$/, "")
      .trim(),
    service: field(text, /\(Service: ([^;,]+)/g),
    statusCode: status ? Number(status) : null,
    errorCode: field(text, /; Error Code: ([^;)]+)/g),
    requestId: field(text, /[;,] Request ID: ([\w-]+)/g),
    handlerCode: field(text, /HandlerErrorCode: (\w+)/g),
  };
}
