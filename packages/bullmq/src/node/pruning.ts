import type { Channel } from '../redis/channel.ts';
import { PRUNE } from '../redis/lua/node.ts';

const SHORTEST_INTERVAL_MS = 250;
const LONGEST_INTERVAL_MS = 10_000;

/**
 * Removes jobs that ended more than `keepMs` ago, until the returned function is called. BullMQ's `removeOnComplete`
 * prunes only when another job ends, so a quiet queue would keep its jobs for ever.
 */
export function startPruning(channel: Channel, keepMs: number): () => void {
  let [isPruning, isStopped] = [false, false];
  const prune = async (): Promise<void> => {
    if (isPruning) return;
    isPruning = true;
    try {
      while (!isStopped && (await channel.send(PRUNE, [Date.now(), Math.max(-1, Math.floor(Date.now() - keepMs))])));
    } catch (error) {
      channel.link.report(error as Error);
    }
    isPruning = false;
  };
  const timer = setInterval(prune, Math.min(Math.max(keepMs / 2, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS)).unref();
  return () => {
    isStopped = true;
    clearInterval(timer);
  };
}
