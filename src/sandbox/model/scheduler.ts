/** Something that happens once, and that tasks can wait for. */
export class Signal {
  fired = false;
  readonly #listeners = new Set<() => void>();

  fire(): void {
    this.fired = true;
    for (const listener of [...this.#listeners]) listener();
    this.#listeners.clear();
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    if (this.fired) listener();
    else this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

/** A task goes on after `ms`, or as soon as one of the signals has fired. */
export interface Wait {
  ms?: number;
  signals?: Signal[];
}

export type Task<Result = void> = Generator<Wait, Result, void>;

interface Timer {
  due: number;
  wake: () => void;
  isCancelled: boolean;
}

/**
 * Runs the same tasks on two clocks. While a scenario is built, time is virtual and a month passes at
 * once. Once live, time is real and every timed wait lasts about one `pace`.
 */
export class Scheduler {
  pace = 0;
  #virtualNow: number | undefined = Date.now();
  #lastStamp = 0;
  #paused = false;
  #draining = false;
  #ready: Task[] = [];
  /** Latest first, so that the next one due is popped. */
  readonly #timers: Timer[] = [];
  readonly #timeouts = new Set<NodeJS.Timeout>();
  #idleWaiters: (() => void)[] = [];

  get live(): boolean {
    return this.#virtualNow === undefined;
  }

  now(): number {
    return this.#virtualNow ?? Date.now();
  }

  /** A time for an event: later than the one before, so that order survives across stacks. */
  stamp(): number {
    this.#lastStamp = Math.max(this.now(), this.#lastStamp + 1);
    return this.#lastStamp;
  }

  travelTo(time: number): void {
    if (this.live) throw new Error("The clock can only be set while a scenario is built.");
    this.#virtualNow = time;
    this.#lastStamp = 0;
  }

  goLive(): void {
    this.#virtualNow = undefined;
  }

  /** In history, the outermost call returns once nothing is left to run. */
  spawn(task: Task): void {
    this.#ready.push(task);
    this.#drain();
  }

  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#drain();
  }

  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.#idleWaiters.push(resolve);
      this.#drain();
    });
  }

  stop(): void {
    this.pause();
    for (const timeout of this.#timeouts) clearTimeout(timeout);
  }

  #drain(): void {
    if (this.#draining || this.#paused) return;
    this.#draining = true;
    try {
      while (this.#ready.length > 0 || this.#wakeNextTimer()) {
        for (const task of this.#ready.splice(0)) this.#advance(task);
      }
    } finally {
      this.#draining = false;
    }
    if (this.#timeouts.size === 0) for (const resolve of this.#idleWaiters.splice(0)) resolve();
  }

  #wakeNextTimer(): boolean {
    const timer = this.#timers.pop();
    if (!timer) return false;
    if (timer.isCancelled) return true;
    this.#virtualNow = Math.max(this.now(), timer.due);
    timer.wake();
    return true;
  }

  #advance(task: Task): void {
    const next = task.next();
    if (next.done) return;
    const { ms, signals = [] } = next.value;
    if (signals.some((signal) => signal.fired)) {
      this.#ready.push(task);
      return;
    }
    const wake = (): void => {
      for (const cancel of cancels) cancel();
      this.spawn(task);
    };
    const cancels = signals.map((signal) => signal.listen(wake));
    if (ms !== undefined) cancels.push(this.live ? this.#realTimer(ms, wake) : this.#virtualTimer(ms, wake));
  }

  #realTimer(ms: number, wake: () => void): () => void {
    // Resources that start together should not all finish in the same frame.
    const timeout = setTimeout(wake, this.pace * (0.5 + (ms % 1000) / 1000));
    this.#timeouts.add(timeout);
    return () => {
      clearTimeout(timeout);
      this.#timeouts.delete(timeout);
    };
  }

  #virtualTimer(ms: number, wake: () => void): () => void {
    const timer = { due: Math.max(this.now(), this.#lastStamp) + ms, wake, isCancelled: false };
    let [low, high] = [0, this.#timers.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#timers[middle]?.due ?? 0) > timer.due) low = middle + 1;
      else high = middle;
    }
    this.#timers.splice(low, 0, timer);
    return () => {
      timer.isCancelled = true;
    };
  }
}
