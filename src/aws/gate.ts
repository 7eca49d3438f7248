import pLimit from "p-limit";

const WIDEST = 24;

/** Bounds the requests in flight to one service. It halves when throttled and widens again with success. */
export class Gate {
  readonly #limit = pLimit(WIDEST);
  #width = WIDEST;
  #narrowings = 0;

  pass<T>(send: () => Promise<T>, isThrottle: (error: unknown) => boolean): Promise<T> {
    return this.#limit(async () => {
      const narrowings = this.#narrowings;
      try {
        const answer = await send();
        this.#resize(this.#width + 1 / this.#width);
        return answer;
      } catch (error) {
        // Requests that were in flight together report the same overload, so it counts once.
        if (isThrottle(error) && narrowings === this.#narrowings) {
          this.#narrowings++;
          this.#resize(this.#width / 2);
        }
        throw error;
      }
    });
  }

  #resize(width: number): void {
    this.#width = Math.min(WIDEST, Math.max(1, width));
    this.#limit.concurrency = Math.floor(this.#width);
  }
}
