interface Timer {
  at: number;
  isCaptured?: boolean;
  ring(): void;
  unref(): void;
}

/** Time and the event loop, moved by hand. Unlike a test runner's fake timers, it also holds `MessageChannel`. */
export class Clock {
  now = 1000;
  /** Soonest first. */
  readonly timers: Timer[] = [];
  /** Immediates and channel messages. */
  readonly turns = new Set<() => void>();

  setTimeout = (ring: () => void, ms = 0): Timer => {
    const timer = { at: this.now + Math.max(1, ms), ring, unref() {} };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  };

  clearTimeout = (timer?: Timer) => {
    const index = this.timers.indexOf(timer);
    if (index >= 0) this.timers.splice(index, 1);
  };

  setImmediate = (callback: () => void) => {
    const turn = () => callback();
    this.turns.add(turn);
    return turn;
  };

  /** Returns false if no turn was waiting. */
  takeTurn(): boolean {
    const [turn] = this.turns;
    this.turns.delete(turn);
    turn?.();
    return turn !== undefined;
  }

  /** Rings the first timer that is due by then. Returns false if there is none. */
  ringBy(time: number): boolean {
    if (!(this.timers[0]?.at <= time)) return false;
    const timer = this.timers.shift();
    this.now = Math.max(this.now, timer.at);
    timer.ring();
    return true;
  }

  /** Stands in for the platform while `work` runs, which must never wait for the real event loop. */
  async during(work: () => Promise<void>) {
    const { setTimeout, clearTimeout, setImmediate } = this;
    function MessageChannel() {
      let listener: () => void;
      const port1 = { addEventListener: (_, given) => (listener = given), start() {}, close() {} };
      return { port1, port2: { postMessage: () => setImmediate(listener) } };
    }
    const fakes = {
      setTimeout,
      clearTimeout,
      setImmediate,
      clearImmediate: (turn) => this.turns.delete(turn),
      performance: { now: () => this.now },
      MessageChannel,
    };
    const real = Object.fromEntries(Object.keys(fakes).map((name) => [name, globalThis[name]]));
    Object.assign(globalThis, fakes);
    try {
      await work();
    } finally {
      Object.assign(globalThis, real);
    }
  }
}

/** Resolves once every promise continuation has run, without a turn of the real event loop. */
export async function continuations() {
  await undefined;
  await new Promise((resolve) => process.nextTick(resolve));
}
