import { createHash } from "node:crypto";

/** Seeded, so that a scenario has the same ids, and a fault the same victims, on every run. */
export class Random {
  #state: number;

  constructor(seed: string | number) {
    this.#state = createHash("sha256").update(String(seed)).digest().readUInt32BE() || 1;
  }

  /** From 0 up to, but not including, 1 (xorshift32). */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  hex(length: number): string {
    return this.#from("0123456789abcdef", length);
  }

  /** The kind of suffix that CloudFormation gives a generated name. */
  suffix(length = 12): string {
    return this.#from("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", length);
  }

  uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.hex(length)).join("-");
  }

  #from(alphabet: string, length: number): string {
    let text = "";
    while (text.length < length) text += alphabet.charAt(this.next() * alphabet.length);
    return text;
  }
}
