const RESOLVED = Promise.resolve();

/** Cheaper than `queueMicrotask` on Node, and never faked. */
export function afterThisStep(callback: () => void): void {
  RESOLVED.then(callback);
}

/** Runs once every promise continuation has. Fake timers leave it alone, so `await shutdown()` ends under them. */
export function afterContinuations(callback: () => void): void {
  const { port1, port2 } = new MessageChannel();
  // On Node, `addEventListener` would load all of its HTTP client, for the `MessageEvent` class.
  (port1.on ?? port1.addEventListener).call(port1, 'message', () => {
    port1.close();
    callback();
  });
  port1.start();
  port2.postMessage(0);
}

/** Runs once timers and I/O have had a turn. Returns a way to call it off, where the platform has one. */
export function afterTurn(callback: () => void): (() => void) | undefined {
  if (typeof setImmediate !== 'function') return void afterContinuations(callback);
  const immediate = setImmediate(callback);
  // Node's own `clearImmediate`, given one of a fake clock that has since gone, would stop all real ones.
  const clear = clearImmediate;
  return () => clear(immediate);
}

const setImmediateAtLoad = globalThis.setImmediate;
let probe: 'unsent' | 'sent' | 'answered' = 'unsent';

/** Whether a test may have put its own `setImmediate` in place, which it may never run. That can be before this loads. */
export function areTurnsFaked(): boolean {
  if (globalThis.setImmediate !== setImmediateAtLoad) return true;
  if (probe === 'unsent') {
    probe = 'sent';
    afterTurn(() => (probe = 'answered'));
  }
  return probe !== 'answered';
}

/** As `afterTurn`, for work that has to go on under fake timers too. */
export function afterRealTurn(callback: () => void): void {
  if (areTurnsFaked()) afterContinuations(callback);
  else afterTurn(callback);
}
