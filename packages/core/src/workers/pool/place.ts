import { type Deferred, defer } from '../../base/deferred.ts';
import type { TerminationOptions } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import type { Run } from '../run.ts';
import type { WorkerConfig } from '../script/base-worker.ts';

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 5000;

export interface LastError {
  /** The message of the error. */
  message: string;
  /** Epoch milliseconds. */
  timestamp: number;
  /** Whether and when the worker may be restarted. */
  metadata: TerminationOptions;
}

/** One of a pool's `maxThreads` places. Workers come and go in it; its id, config and counts stay. */
export class Place {
  readonly id: string;
  config: WorkerConfig;
  /** From a death or a failed build until the next build. */
  hasFailed = false;
  /** By `canRestart: false`, until `restartWorker`. */
  isOutOfService = false;
  builtAt = -Infinity;
  tasksCompleted = 0;
  errorCount = 0;
  lastError: LastError | undefined;
  /** The runs of its workers, present and past, that nothing can stop. */
  readonly abandoned = new Set<Run>();
  readonly #backoff = new Alarm(true);
  #failuresInRow = 0;
  /** A caller who waits to hear whether the next build works. */
  #rebuild: Deferred<boolean> | undefined;

  constructor(id: string, config: WorkerConfig) {
    this.id = id;
    this.config = config;
  }

  get isBackingOff(): boolean {
    return this.#backoff.isSet;
  }

  get isRebuildAwaited(): boolean {
    return this.#rebuild !== undefined;
  }

  configure(config: WorkerConfig): void {
    this.config = { ...this.config, ...config };
  }

  noteBuild(): void {
    this.builtAt = now();
    this.hasFailed = false;
  }

  /** A run has ended with its worker alive. With a message, it threw. */
  noteCompletion(message: string | undefined): void {
    if (message === undefined) this.tasksCompleted++;
    else this.noteError(message);
    this.#failuresInRow = 0;
  }

  noteError(message: string, metadata: TerminationOptions = {}): void {
    this.errorCount++;
    // A killed predecessor's late failure must not hide why the place stands empty.
    if (this.isOutOfService && metadata.canRestart !== false) return;
    this.lastError = { message, timestamp: Date.now(), metadata };
  }

  noteFailure(message: string, metadata: TerminationOptions): void {
    this.hasFailed = true;
    this.isOutOfService = metadata.canRestart === false;
    this.noteError(message, metadata);
  }

  /** Keeps the place empty for `ms`, or else for twice as long as the last time. */
  backOff(ms: number | undefined, onEnd: () => void): void {
    const usualMs = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failuresInRow++, LONGEST_BACKOFF_MS);
    if ((ms ?? usualMs) > 0 && !this.isOutOfService) this.#backoff.setIn(ms ?? usualMs, onEnd);
  }

  putInService(): void {
    this.isOutOfService = false;
    this.#failuresInRow = 0;
    this.#backoff.clear();
  }

  close(): void {
    this.#backoff.clear();
    this.hasFailed = false;
    this.answerRebuild(false);
  }

  awaitRebuild(): Promise<boolean> {
    this.#rebuild ??= defer();
    return this.#rebuild.promise;
  }

  answerRebuild(hasWorked: boolean): void {
    this.#rebuild?.resolve(hasWorked);
    this.#rebuild = undefined;
  }
}
