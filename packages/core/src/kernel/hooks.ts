import type { Need } from '../admission/group.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import type { ChildOptions, SpawnTaskConfig } from '../base/options/task-options.ts';
import type { FyflowTask } from './task.ts';
import type { TaskRun } from './task-run.ts';

/** Takes over the tasks that have a `dedupeKey`. */
export interface Sharing {
  /** Whether the task would join work that is already there, and so take no room in the queue. */
  wouldJoin(task: FyflowTask): boolean;
  /** Holds the task. Returns the task to queue for it, unless that is already there. */
  hold(task: FyflowTask): FyflowTask | undefined;
}

export interface Spawning {
  onSpawn(run: TaskRun, config: SpawnTaskConfig): void;
  /** Makes a task that has been accepted a descendant of another. */
  adopt(parent: FyflowTask, child: FyflowTask): void;
  /** `parent` is an id if the host has forgotten the task. With no error, the spawn came after its parent's end. */
  onSpawnLost(parent: FyflowTask | string, poolName: string, config: SpawnTaskConfig, error?: unknown): void;
}

/** Where features join the kernel. It works with any of these left out. */
export class Hooks {
  sharing: Sharing | undefined;
  spawning: Spawning | undefined;
  /** Set while attempts are observed. None is then sent ahead, as its context is only made when it starts. */
  observing: { captureScope(): AsyncScope } | undefined;
  /** Does `context.run`. Throws for a child that is refused. */
  runChild:
    | ((run: TaskRun, workerType: string, payload: unknown, options?: ChildOptions) => Promise<unknown>)
    | undefined;
  /** What a task waits for, in a sentence. */
  describeWait: ((task: FyflowTask) => string) | undefined;
  /** A group has refused a task, which a listener may end. `limit` is `Infinity` if time alone will help. */
  readonly onRefusal: ((task: FyflowTask, need: Need, limit: number) => void)[] = [];
  /** A killed thread has not exited. */
  readonly onWorkerStuck: ((poolName: string, workerId: string) => void)[] = [];
  /** A shutdown has begun. */
  readonly onShutdown = new Set<() => void>();
  /** The dispatcher has done what it could. */
  readonly afterDispatch: (() => void)[] = [];
}
