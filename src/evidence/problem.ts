/** A failure that the user can act on. It is shown as its two sentences, never as a stack trace. */
export class Problem extends Error {
  /** The next thing to do. */
  readonly next: string;

  constructor(cause: string, next: string) {
    super(cause);
    this.name = "Problem";
    this.next = next;
  }
}
