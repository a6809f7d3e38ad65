import { setTimeout as sleep } from 'node:timers/promises';
import { createRedisBackend } from 'bullmq';
import type { FinalState } from '../format/outcome.ts';
import { queueNameOf } from '../redis/channel.ts';
import type { JobQueue } from '../redis/job-queue.ts';
import { RETRY_MS } from '../redis/link.ts';
import { LAST_EVENT } from '../redis/lua/caller.ts';

const BLOCK_MS = 10_000;
/** BullMQ keeps about 10,000 events, so a read of this many may have come too late for some. */
const NEARLY_ALL_KEPT = 9000;

export interface EventListener {
  onEnd(id: string, state: FinalState, text: string): void;
  onRemoved(id: string): void;
  /** Later events wait for the promise, if there is one. */
  onProgress(id: string, text: string): Promise<void> | undefined;
  onGap(): void;
}

/** Reads the events of a queue until its link is closed. Resolves once none can be missed for having come too early. */
export async function readEvents({ channel, pool }: JobQueue, listener: EventListener): Promise<void> {
  const { link } = channel;
  let last = await channel.run<string>(LAST_EVENT);
  link.checkOpen();
  const backend = link.adopt(createRedisBackend(queueNameOf(pool), link.options, { blocking: true }), true);

  async function readSome(): Promise<void> {
    const entries = (await backend.readEvents(last, BLOCK_MS))?.[0]?.[1] ?? [];
    if (entries.length >= NEARLY_ALL_KEPT) listener.onGap();
    for (const [position, fields] of entries) {
      last = position;
      // The fields are `event`, `jobId` and then the event's own, each before its value.
      const [, event, , id, , text] = fields as string[] as [string, string, string, string, string, string];
      if (event === 'completed' || event === 'failed') listener.onEnd(id, event, text);
      else if (event === 'removed') listener.onRemoved(id);
      else if (event === 'progress') await listener.onProgress(id, text);
    }
  }

  void (async () => {
    while (!link.isClosed) await readSome().catch(() => sleep(RETRY_MS, undefined, { ref: false }));
  })();
}
