import { WorkerCrashError } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import type { TakenJob } from './job.ts';
import { delayedBy, type Verdict } from './verdict.ts';

const PROBE_EVERY_MS = 1000;
const PUT_OFF_MS = 1000;
const MOST_REMEMBERED = 10_000;

/**
 * The jobs under which a pool's workers died until it gave up. They may be killers, or this node may be sick, and only
 * another job can tell. So they go back, for other nodes, and this one still tries jobs that it has not seen.
 */
export class Crashes {
  /** By job id: how many runs the pool had completed by then. */
  readonly #completionsAt = new Map<string, number>();
  #completions = 0;
  #hasGivenUp = false;
  #probedAt = -Infinity;

  get wantsProbe(): boolean {
    return this.#hasGivenUp && now() - this.#probedAt > PROBE_EVERY_MS;
  }

  noteCompletion(): void {
    this.#completions++;
    this.#hasGivenUp = false;
  }

  /** The verdict on a job that has been taken, if it is not to be tried. `isStopped` says that the pool has no room. */
  refusalOf({ id }: TakenJob, isStopped: () => boolean): Verdict | undefined {
    if (!this.#hasGivenUp) return undefined;
    if (this.#completionsAt.has(id) && isStopped()) return delayedBy(PUT_OFF_MS);
    this.#probedAt = now();
    return undefined;
  }

  /** The verdict on a job that a worker has died under, in a pool that has given up. */
  judge({ id }: TakenJob): Verdict {
    const isProven = (this.#completionsAt.get(id) ?? Infinity) < this.#completions;
    this.#hasGivenUp = true;
    this.#completionsAt.delete(id);
    if (isProven)
      return { kind: 'failed', error: new WorkerCrashError(`Workers that run other jobs keep dying under job ${id}`) };
    this.#completionsAt.set(id, this.#completions);
    if (this.#completionsAt.size > MOST_REMEMBERED)
      this.#completionsAt.delete(this.#completionsAt.keys().next().value as string);
    return delayedBy(PUT_OFF_MS);
  }
}
