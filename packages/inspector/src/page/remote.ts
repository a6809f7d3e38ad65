import type { PoolMetrics } from '@fyflow/core';
import { History, type Lane } from '@fyflow/panels';
import type { Snapshot } from '../snapshot.ts';
import { Backlogs } from './backlogs.ts';
import { lanesOf } from './lanes.ts';
import type { News } from './poll.ts';

type Metrics = Record<string, PoolMetrics>;

const LONGEST_GLIDE_MS = 1000;

/** The mean of the times that were recorded between two readings, which each cover the scheduler's life. */
function meanSince(before: Metrics, after: Metrics, name: 'waitMs' | 'runMs'): number | null {
  let count = 0;
  let sum = 0;
  for (const [pool, { [name]: now }] of Object.entries(after)) {
    const then = before[pool]?.[name];
    // The program may have reset them in between.
    const base = then && then.count <= now.count && then.max <= now.max ? then : { count: 0, mean: 0 };
    count += now.count - base.count;
    sum += now.count * now.mean - base.count * base.mean;
  }
  return count > 0 ? sum / count : null;
}

/** All that the page knows of the process. */
export class Remote {
  snapshot: Snapshot | undefined;
  /** Why the process is lost, while it is. */
  trouble: string | undefined;
  lanes: Lane[] = [];
  readonly history = new History();
  readonly backlogs = new Backlogs();
  /** The timeline glides from here to the latest snapshot, and never shows a time of which nothing is known. */
  #glide = { from: 0, since: 0 };

  get edge(): number {
    return Math.min(this.snapshot?.takenAt ?? 0, this.#glide.from + performance.now() - this.#glide.since);
  }

  hear(news: News): void {
    this.trouble = 'trouble' in news ? news.trouble : undefined;
    if ('snapshot' in news && news.snapshot.takenAt !== this.snapshot?.takenAt) this.#take(news.snapshot);
  }

  #take(snapshot: Snapshot): void {
    const { takenAt, metrics, inspection } = snapshot;
    const before = this.snapshot ?? snapshot;
    this.#glide = { from: Math.max(before.takenAt, takenAt - LONGEST_GLIDE_MS), since: performance.now() };
    this.snapshot = snapshot;
    this.lanes = lanesOf(snapshot);
    this.backlogs.update(inspection.waiting);
    const reading = {
      throughput: Object.values(metrics).reduce((sum, pool) => sum + pool.throughput, 0),
      waitMs: meanSince(before.metrics, metrics, 'waitMs'),
      runMs: meanSince(before.metrics, metrics, 'runMs'),
    };
    this.history.add(reading, inspection);
  }
}
