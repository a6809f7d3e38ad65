import type { FyflowScheduler } from '@fyflow/core';
import { POLL_MS } from '../snapshot.ts';
import { RunLog } from './run-log.ts';
import { takeSnapshot } from './take-snapshot.ts';

/** The part of the event loop's time that snapshots may take. */
const SHARE = 0.015;
const LEAST_GAP_MS = 0.8 * POLL_MS;
/** With no request for this long, no page is open. */
const UNWATCHED_MS = 4 * POLL_MS;

/** Gives all pages the same snapshots, and takes fewer where they are slow to take. It does nothing until it is asked. */
export class Sampler {
  readonly #scheduler: FyflowScheduler;
  #log: RunLog | undefined;
  #unwatched: NodeJS.Timeout | undefined;
  #json = '';
  #nextAt = 0;
  #lastCostMs = 0;

  constructor(scheduler: FyflowScheduler) {
    this.#scheduler = scheduler;
  }

  /** A `Snapshot`, as JSON. */
  read(): string {
    clearTimeout(this.#unwatched);
    this.#unwatched = setTimeout(() => this.stop(), UNWATCHED_MS).unref();
    const start = performance.now();
    if (start < this.#nextAt) return this.#json;

    this.#log ??= new RunLog(this.#scheduler);
    this.#json = JSON.stringify(takeSnapshot(this.#scheduler, this.#log));
    const costMs = performance.now() - start;
    // The lesser of two, so that one garbage collection does not freeze the page.
    this.#nextAt = start + Math.max(LEAST_GAP_MS, Math.min(costMs, this.#lastCostMs) / SHARE);
    this.#lastCostMs = costMs;
    return this.#json;
  }

  stop(): void {
    clearTimeout(this.#unwatched);
    this.#log?.stop();
    this.#log = undefined;
  }
}
