import type { Need } from '../../admission/group.ts';
import type { Lane } from '../../admission/lane.ts';
import { type AsyncScope, captureScope } from '../../base/async-scope.ts';
import { callback, record } from '../../base/check.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { FyflowTask } from '../../kernel/task.ts';
import type { Observed, TaskRun } from '../../kernel/task-run.ts';
import type { AttemptObserver, AttemptStart, Enter, ObservedAttempt } from './attempt-observer.ts';

interface Refusal {
  readonly need: Need;
  /** The first start since. */
  liftedAt: number | undefined;
}

function within(scope: AsyncScope, enter: Enter | undefined): AsyncScope {
  if (enter === undefined) return scope;
  return {
    runInAsyncScope: (work, self, ...args) => scope.runInAsyncScope(() => enter(() => work.apply(self as never, args))),
  };
}

/** Tells an observer of each attempt. Returns the function that ends that. */
export function observeAttempts(kernel: Kernel, observer: AttemptObserver): () => void {
  const { hooks } = kernel;
  callback('onAttempt', record('The observer', observer).onAttempt);
  if (hooks.observing) throw new TypeError('This scheduler already has an observer of its attempts');
  /** By lane or, for a group with no keys, by route. */
  const refusals = new WeakMap<object, Refusal>();

  /** An observer's throw must not reach a task. */
  function guarded<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      kernel.reportError(error, 'observer');
      return undefined;
    }
  }

  function onRefusal({ location }: FyflowTask, need: Need): void {
    const lane = location as Lane | undefined;
    if (lane?.route) refusals.set(need.key === undefined ? lane.route : lane, { need, liftedAt: undefined });
  }

  function waitedFor(lane: Lane, queuedAt: number, time: number): AttemptStart['waitedFor'] {
    let found: Need | undefined;
    for (const refusal of [refusals.get(lane.route), refusals.get(lane)]) {
      if (refusal === undefined) continue;
      refusal.liftedAt ??= time;
      if (refusal.liftedAt > queuedAt || refusal.liftedAt === time) found = refusal.need;
    }
    return found && { group: found.group.id, ...(found.key !== undefined && { key: found.key }) };
  }

  function onStart(run: TaskRun, time: number): void {
    if (!run.isObserved) return;
    const open = new Map<FyflowTask, ObservedAttempt>();
    let scope: AsyncScope | undefined;
    for (const work of run.task.passengers ?? [run.task]) {
      const task = work.visible.ensureId();
      const queuedAt = work.queuedAt ?? time;
      const where = { task, fn: run.fn, attempt: work.attempts + 1, workerId: run.host.workerId };
      const start = { ...where, waitMs: Math.max(0, time - queuedAt), waitedFor: waitedFor(run.lane, queuedAt, time) };
      const own = task.scope as AsyncScope;
      const attempt = guarded(() => own.runInAsyncScope(observer.onAttempt, observer, start));
      if (attempt) open.set(work, attempt);
      scope ??= within(own, attempt?.enter);
    }
    run.observed = observedOf(scope as AsyncScope, open);
  }

  function observedOf(scope: AsyncScope, open: Map<FyflowTask, ObservedAttempt>): Observed {
    const end = (task: FyflowTask, ...ending: Parameters<ObservedAttempt['end']>): void => {
      const attempt = open.get(task);
      if (open.delete(task)) guarded(() => attempt?.end(...ending));
    };
    return {
      scope,
      end: (task, hasSucceeded, outcome) =>
        hasSucceeded ? end(task, 'done', undefined) : end(task, 'failed', outcome),
      interrupt(reason) {
        for (const task of open.keys()) end(task, 'interrupted', reason ?? task.cause);
      },
    };
  }

  const observing = {
    captureScope: () =>
      within(
        captureScope(),
        guarded(() => observer.capture?.()),
      ),
  };
  const unobservers = kernel.queues.map(({ runner }) => runner.observe({ onStart }));
  hooks.observing = observing;
  hooks.onRefusal.push(onRefusal);
  return () => {
    if (hooks.observing !== observing) return;
    hooks.observing = undefined;
    hooks.onRefusal.splice(hooks.onRefusal.indexOf(onRefusal), 1);
    for (const unobserve of unobservers) unobserve();
  };
}
