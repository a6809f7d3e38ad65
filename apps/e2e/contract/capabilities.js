// Where one of these is false, the cases assert what happens instead.
const THREAD = {
  /** Values cross by structured clone. Otherwise they are passed as they are. */
  clones: true,
  /** `transfer` detaches a buffer from its sender. Otherwise the sender keeps it. */
  movesBuffers: true,
  /** A worker can exit or crash while the host lives. Otherwise `terminateWithError` is its only death. */
  dies: true,
  /** A waiting run that ignores its signal is ended. Otherwise it is abandoned, and keeps its groups to its end. */
  killsWaitingCode: true,
  /** A run that never yields is ended. Otherwise it keeps its groups to its end. */
  killsBusyCode: true,
  /** A worker begins its next task before the host has heard of the last. Otherwise it waits to be told. */
  sendsAhead: true,
};

export const CAPABILITIES = {
  inline: Object.fromEntries(Object.keys(THREAD).map((name) => [name, false])),
  thread: THREAD,
  process: { ...THREAD, sendsAhead: false },
  denoThread: { ...THREAD, killsBusyCode: false },
  isolatedWebWorker: THREAD,
  webWorker: { ...THREAD, sendsAhead: false },
};
