/** Something in the operator's own set-up that keeps requests from leaving. */
export class SetupError extends Error {
  readonly next: string;

  constructor(cause: string, next: string) {
    super(cause);
    this.name = "SetupError";
    this.next = next;
  }
}
