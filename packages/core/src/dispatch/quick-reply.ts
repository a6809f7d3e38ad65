import type { PoolWorker } from '../workers/pool/pool-worker.ts';

/** A shorter run is over before the host could have gone to sleep and been woken. */
const QUICK_RUN_MS = 0.015;
const PATIENCE_MS = 0.05;

/**
 * Waits on the spot for the one run of a thread, if the pool's runs are that quick. The thread is then free for the
 * next task while it is still polling, and neither side has to wake the other.
 */
export function awaitQuickReply({ pool, slots, wrapper }: PoolWorker): void {
  if (pool.runMs < QUICK_RUN_MS && slots.load === 1) wrapper.awaitReply?.(PATIENCE_MS);
}
