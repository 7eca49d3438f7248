/** A refusal, in the words that AWS would use. */
export class AwsError extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function validationError(message: string): AwsError {
  return new AwsError("ValidationError", message);
}

/** Has a code that AWS never uses and a status that no client retries, so nobody mistakes it for AWS. */
export function notModelled(what: string): AwsError {
  return new AwsError("SandboxNotModelled", `The sandbox does not model ${what}.`, 501);
}
