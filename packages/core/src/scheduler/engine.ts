import { WorkerPool } from '../api/worker-pool.ts';
import { type AsyncScope, captureScope } from '../base/async-scope.ts';
import { record, refuse } from '../base/check.ts';
import type { Emitter } from '../base/emitter.ts';
import type { ResourceGroup } from '../base/resource-group.ts';
import { Deadlines } from '../base/time/deadlines.ts';
import { Dispatcher } from '../dispatch/dispatcher.ts';
import type { GroupLink, LinkOwner } from '../dispatch/group-link.ts';
import { Groups } from '../dispatch/groups.ts';
import { Lines } from '../dispatch/lines.ts';
import { PoolQueue } from '../dispatch/pool-queue.ts';
import { Residency } from '../dispatch/residency.ts';
import { Sleepers } from '../dispatch/sleepers.ts';
import type { Run } from '../runs/run.ts';
import { Signals } from '../tasks/signals.ts';
import type { Pool } from '../workers/pool/pool.ts';
import { Cancellation } from './cancellation.ts';
import { ExitWatch } from './exit-watch.ts';
import { Hopeless } from './hopeless.ts';
import { Idle } from './idle.ts';
import { Intake } from './intake.ts';
import { Ledger } from './ledger.ts';
import type { SchedulerEvents } from './scheduler-events.ts';
import { Shutdown } from './shutdown.ts';

export interface FyflowSchedulerOptions {
  /** How many ended tasks stay in `scheduler.tasks`. Default: all. */
  maxCompletedTasks?: number;
  /** How often a custom group that cannot announce a release is asked again. Default 50. */
  periodicRetryIntervalMs?: number;
}

/** Told of each attempt that ends or is given up. `time` is its end. */
export type RunObserver = (
  queue: PoolQueue,
  run: Run,
  outcome: 'done' | 'failed' | 'interrupted',
  ms: number,
  time: number,
) => void;

/** The parts of one scheduler, wired together. Each reaches the others through this. */
export class Engine implements LinkOwner {
  readonly scope: AsyncScope = captureScope();
  readonly deadlines: Deadlines = new Deadlines(this.scope);
  readonly dispatcher: Dispatcher = new Dispatcher(this);
  readonly lines: Lines = new Lines(this.deadlines, () => this.dispatcher.request());
  readonly sleepers: Sleepers = new Sleepers(this.deadlines, this.lines);
  readonly intake: Intake = new Intake(this);
  readonly cancellation: Cancellation = new Cancellation(this);
  readonly signals: Signals = new Signals((tasks, reason) => this.cancellation.cancel(tasks, reason));
  readonly residency: Residency = new Residency(this);
  readonly hopeless: Hopeless = new Hopeless(this);
  readonly idle: Idle = new Idle(this);
  readonly shutdown: Shutdown = new Shutdown(this);
  readonly exitWatch: ExitWatch = new ExitWatch(this);
  /** Runs that have given up their slot and still hold their permits. */
  readonly abandoned = new Set<Run>();
  readonly unsettledLinks = new Set<GroupLink>();
  readonly events: Emitter<SchedulerEvents>;
  readonly ledger: Ledger;
  readonly groups: Groups;
  readonly pollMs: number;
  readonly #hasInlinePool: boolean;
  /** One for each pool, though a pool may have several names. */
  readonly queues: PoolQueue[] = [];
  observers: RunObserver[] = [];
  readonly queuesByName = new Map<string, PoolQueue>();

  constructor(
    events: Emitter<SchedulerEvents>,
    workerPools: unknown,
    resourceGroups: Record<string, ResourceGroup>,
    { maxCompletedTasks = Infinity, periodicRetryIntervalMs = 50 }: FyflowSchedulerOptions,
  ) {
    this.events = events;
    this.pollMs = periodicRetryIntervalMs;
    this.ledger = new Ledger(this, maxCompletedTasks);
    this.groups = new Groups(resourceGroups, this);

    const pools = Object.entries(record('workerPools', workerPools)).map(
      ([name, manager]) => [name, poolOf(name, manager)] as const,
    );
    this.#hasInlinePool = pools.some(([, pool]) => pool.kind === 'inline');
    for (const [, pool] of pools) this.residency.register(pool);
    for (const [name, pool] of pools) {
      let queue = this.queues.find((other) => other.pool === pool);
      if (!queue) {
        queue = new PoolQueue(this, pool);
        this.queues.push(queue);
      }
      this.queuesByName.set(name, queue);
    }
    // Last, so that a constructor which throws leaves the pools free for another try.
    for (const [name, queue] of this.queuesByName) if (queue.pool.client !== queue) queue.pool.attach(name, queue);
  }

  /** The context for a task that is being submitted. Where nothing runs inline, nothing could read it. */
  callerScope(): AsyncScope {
    return this.#hasInlinePool ? captureScope() : this.scope;
  }

  queueFor(workerType: string): PoolQueue {
    const queue = this.queuesByName.get(workerType);
    if (queue === undefined) throw new TypeError(`Unknown worker type: ${workerType}`);
    return queue;
  }

  reportError(error: unknown, source: string): void {
    if (source === 'scheduler.error' || !this.events.emit('scheduler.error', { error, source })) {
      console.error(`fyflow: an error in ${source}.`, error);
    }
  }

  onGroupChange(link: GroupLink, key: string | undefined, isResize: boolean): void {
    if (key === undefined) for (const gate of link.gates.values()) this.lines.open(gate);
    else if (link.gates.size > 0) {
      const gate = link.gates.get(key);
      if (gate) this.lines.open(gate);
    }
    if (link.oversized.size > 0 && isResize) this.lines.restoreOversized(link);
    if (isResize) for (const queue of this.queues) this.dispatcher.tendLater(queue);
    this.residency.onGroupChange(link);
  }
}

function poolOf(name: string, manager: unknown): Pool {
  if (!(manager instanceof WorkerPool)) refuse(`Pool "${name}"`, manager, 'a WorkerManager');
  if (!manager.pool.isFree) throw new TypeError(`Pool "${name}" already serves a scheduler that has not shut down`);
  return manager.pool;
}
