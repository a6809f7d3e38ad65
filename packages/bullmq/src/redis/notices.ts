import type { QueueEventsListener } from 'bullmq';
import type { Link } from './link.ts';

/** No pool's queue has this name, as theirs are percent-encoded. */
const STREAM = '@notices';
const KEPT = 1000;

interface NoticeListener extends QueueEventsListener {
  notice(notice: { subject: string; until: string }): void;
}

export const cancelOf = (jobId: string): string => `cancel ${jobId}`;
export const backOffOf = (pool: string, limitKey: string): string => `back-off ${JSON.stringify([pool, limitKey])}`;

/** Tells every node that something holds until an epoch time. */
export async function postNotice(link: Link, subject: string, until: number): Promise<void> {
  const queue = link.queue(STREAM);
  await link.reach(queue, () => queue.getBackend().publishEvent({ event: 'notice', subject, until }, KEPT));
}

/** The notices that are in force, including those from before this node started. */
export class NoticeBoard {
  readonly #untils = new Map<string, number>();
  #tidyAt = KEPT;

  constructor(link: Link, onNotice: () => void) {
    link.events(STREAM, '0').on<NoticeListener>('notice', ({ subject, until }: { subject: string; until: string }) => {
      this.#pin(subject, Number(until));
      onNotice();
    });
  }

  until(subject: string): number | undefined {
    const until = this.#untils.get(subject);
    return until !== undefined && until > Date.now() ? until : undefined;
  }

  #pin(subject: string, until: number): void {
    this.#untils.set(subject, Math.max(until, this.until(subject) ?? 0));
    if (this.#untils.size < this.#tidyAt) return;
    for (const old of this.#untils.keys()) if (!this.until(old)) this.#untils.delete(old);
    this.#tidyAt = Math.max(KEPT, 2 * this.#untils.size);
  }
}
