/** Monotonic milliseconds. Looked up at each call, so that fake timers work. */
export function now(): number {
  return performance.now();
}

const nowAtLoad = performance.now;

export function isClockFaked(): boolean {
  return performance.now !== nowAtLoad;
}
