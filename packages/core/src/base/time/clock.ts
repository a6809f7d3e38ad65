/** Monotonic milliseconds. Looked up at each call, so that fake timers work. */
export function now(): number {
  return performance.now();
}
