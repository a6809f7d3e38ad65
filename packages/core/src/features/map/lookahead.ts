import { estimateBytes } from '../../base/estimate-bytes.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';

const FIRST_SIZE = 4;
const LARGEST_STEP = 1024;
const USUAL_MOST = 1024;
const USUAL_MOST_PER_SLOT = 16;
const MOST_FOR_UNBOUNDED_SLOTS = 65_536;
/**
 * What the items that are pulled and not yet yielded may take together, beyond two for each running task. A pool that gets through
 * large items quickly is bound by copying them, and gains nothing from more.
 */
const LEAST_BUDGET_BYTES = 8 * 2 ** 20;
const MOST_BUDGET_BYTES = 64 * 2 ** 20;
const BUDGET_BYTES_PER_RUN_MS = 4 * 2 ** 20;
/** After the first few, one value in this many is measured. */
const SAMPLE_INTERVAL = 32;

/** The size of the values that have lately passed. */
class SizeGauge {
  bytes = 0;
  #seen = 0;

  /** Returns whether it measured this one. */
  note(value: unknown): boolean {
    if (++this.#seen > SAMPLE_INTERVAL && this.#seen % SAMPLE_INTERVAL !== 0) return false;
    this.bytes = Math.max(estimateBytes(value), (this.bytes * 7) / 8);
    return true;
  }
}

/** How many items a `map` may have pulled and not yet yielded. By default it grows only while the pool has too little to do. */
export class Lookahead {
  size: number;
  /** Results that are at hand are replaced this many at a time, which the dispatcher takes in one go. */
  burst = 1;
  readonly most: number;
  readonly #queue: TaskQueue;
  readonly #least: number;
  readonly #isFixed: boolean;
  readonly #isInMemory: boolean;
  readonly #payloads = new SizeGauge();
  readonly #results = new SizeGauge();

  constructor(given: number | undefined, queue: TaskQueue, isInMemory: boolean) {
    const { taskCapacity: capacity, settings } = queue.pool;
    this.#queue = queue;
    const usualMost = Math.max(
      USUAL_MOST,
      capacity === Infinity ? MOST_FOR_UNBOUNDED_SLOTS : capacity * USUAL_MOST_PER_SLOT,
    );
    this.#isFixed = given !== undefined;
    this.#isInMemory = isInMemory;
    this.most = given ?? usualMost;
    // A batch is sent with what is there, so there has to be enough to fill one.
    this.#least = Math.max(FIRST_SIZE, 2 * (settings.batch?.maxSize ?? 0));
    this.size = given ?? this.#least;
    this.#resize(this.size);
  }

  get mayGrow(): boolean {
    return this.size < this.#ceiling;
  }

  /** Returns whether the step was a long one. */
  grow(): boolean {
    const before = this.size;
    this.#resize(before + Math.min(before, LARGEST_STEP));
    return this.size - before === LARGEST_STEP;
  }

  notePayload(payload: unknown): void {
    if (!this.#isFixed && !this.#isInMemory && this.#payloads.note(payload)) this.#resize(this.size);
  }

  noteResult(result: unknown): void {
    if (!this.#isFixed && this.#results.note(result)) this.#resize(this.size);
  }

  get #ceiling(): number {
    if (this.#isFixed) return this.most;
    const { pool, counts } = this.#queue;
    const floor = Math.max(this.#least, pool.capacity === Infinity ? 0 : 2 * counts.running);
    const budget = Math.min(MOST_BUDGET_BYTES, Math.max(LEAST_BUDGET_BYTES, BUDGET_BYTES_PER_RUN_MS * pool.runMs));
    const affordable = Math.floor(budget / (this.#payloads.bytes + this.#results.bytes));
    return Math.min(this.most, Math.max(floor, affordable));
  }

  #resize(wanted: number): void {
    this.size = Math.min(wanted, this.#ceiling);
    const burst = this.#isFixed && this.size < USUAL_MOST ? 1 : Math.min(this.size, USUAL_MOST) >> 2;
    this.burst = Math.max(burst, Math.min(this.size, this.#queue.pool.settings.batch?.maxSize ?? 0));
  }
}
