import type { Deferred } from '../../base/deferred.ts';
import type { TerminationOptions } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import type { WorkerConfig } from '../script/base-worker.ts';
import type { PoolWorker } from './pool-worker.ts';

export type WorkerInstanceState = 'initializing' | 'healthy' | 'busy' | 'failed' | 'terminated';

export interface WorkerStatus {
  id: string;
  state: WorkerInstanceState;
  tasksCompleted: number;
  /** Failed runs, builds and deaths, over every worker that has had this id. */
  errorCount: number;
  /** Milliseconds since this worker was started. */
  uptime: number;
  /** The ids of the tasks that it is running. */
  currentTasks: string[];
  /** The ids of the groups that it and those tasks hold. */
  resourcesHeld: string[];
  lastError?: { message: string; timestamp: number; metadata: TerminationOptions };
}

/** One of a pool's `maxThreads` places. Workers come and go in it; its id, config and counts stay. */
export class Place {
  readonly id: string;
  config: WorkerConfig;
  /** From the build until the kill. */
  worker: PoolWorker | undefined;
  /** From a death or a failed build until the next build. */
  hasFailed = false;
  /** By `canRestart: false`, until `restartWorker`. */
  isOutOfService = false;
  readonly backoff = new Alarm(true);
  failuresInRow = 0;
  /** A caller who waits to hear whether the next build works. */
  rebuild: Deferred<boolean> | undefined;
  tasksCompleted = 0;
  errorCount = 0;
  #lastError: WorkerStatus['lastError'];

  constructor(id: string, config: WorkerConfig) {
    this.id = id;
    this.config = config;
  }

  get isListed(): boolean {
    return this.worker !== undefined || this.hasFailed || this.rebuild !== undefined;
  }

  get isVacant(): boolean {
    return this.worker === undefined && !this.isOutOfService && !this.backoff.isSet;
  }

  noteError(message: string, metadata: TerminationOptions = {}): void {
    this.errorCount++;
    // A killed predecessor's late failure must not hide why the place stands empty.
    if (this.isOutOfService && metadata.canRestart !== false) return;
    this.#lastError = { message, timestamp: Date.now(), metadata };
  }

  status(): WorkerStatus {
    const { id, worker, tasksCompleted, errorCount } = this;
    const runs = worker?.slots.runs ?? [];
    const permits = [worker?.residency, ...runs.map((run) => run.permits)];
    return {
      id,
      state: this.#state(),
      tasksCompleted,
      errorCount,
      uptime: worker ? now() - worker.launchedAt : 0,
      currentTasks: runs.map((run) => run.taskId),
      resourcesHeld: [...new Set(permits.flatMap((held) => held?.groupIds() ?? []))],
      ...(this.#lastError && { lastError: this.#lastError }),
    };
  }

  #state(): WorkerInstanceState {
    const { worker } = this;
    if (this.hasFailed) return 'failed';
    if (!worker || worker.phase === 'starting') return 'initializing';
    if (worker.phase === 'stopping') return 'terminated';
    return worker.slots.load > 0 ? 'busy' : 'healthy';
  }
}
