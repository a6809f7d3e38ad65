import { WorkerManager } from 'fyflow-scheduler';
import { vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { schedulerOf } from '../support/harness.ts';
import { taskOf } from '../support/tasks.ts';

/** As `taskOf`, with an empty payload for the workers here, which destructure theirs. */
export function task(id: string, payload: unknown = {}, options = {}) {
  return taskOf(id, payload, options);
}

/** Adds a task to the pool named `work`, and gives its promise. */
export function add(scheduler, id: string, payload: unknown = {}, options = {}): Promise<any> {
  return scheduler.addTask(task(id, payload, options), { createPromise: true });
}

/** Worker code whose payload says what to do. */
export const obedient = async ({ began, hold, spawn, fail, failTimes, tries, value }, context) => {
  if (began) bump(began);
  if (hold) await opened(hold);
  for (const config of spawn ?? []) context.spawnTask({ workerType: 'work', payload: {}, ...config });
  if (tries && bump(tries) <= failTimes) throw new Error(`try ${tries[0]} failed`);
  if (fail) throw new RangeError(fail);
  return value;
};

/** Waits until workers have bumped a counter to this value. */
export function reaches(counter: Int32Array, value: number): Promise<unknown> {
  return vi.waitUntil(() => Atomics.load(counter, 0) >= value, { interval: 2, timeout: 20_000 });
}

/** Whether the promise is still open once the event loop has had a turn. */
export function isPending(promise: Promise<unknown>): Promise<boolean> {
  const turn = vi.isFakeTimers() ? vi.advanceTimersByTimeAsync(0) : new Promise((resolve) => setImmediate(resolve));
  const settled = () => false;
  return Promise.race([promise.then(settled, settled), turn.then(() => true)]);
}

/** For a fake clock: an inline pool named `work` that notes each start, and takes `payload.ms` to end. */
export function timed(poolOptions = {}, groups?, options?) {
  const origin = performance.now();
  const starts: Record<string, number[]> = {};
  const pool = WorkerManager.inline(
    async ({ ms, fail }, { taskId }) => {
      starts[taskId] = [...(starts[taskId] ?? []), performance.now() - origin];
      if (ms) await sleep(ms);
      if (fail) throw new Error(fail);
    },
    { maxConcurrentTasks: 100, ...poolOptions },
  );
  return { starts, pool, scheduler: schedulerOf({ work: pool }, groups, options) };
}

/** The names of these events, in the order that they come. */
export function sequence(target: EventTarget, types: string[]): string[] {
  const seen = [];
  for (const type of types) target.addEventListener(type, () => seen.push(type));
  return seen;
}

/** Pushes what an iterable yields into a list, which a caller can read after a throw. */
export async function collect(source: AsyncIterable<unknown>, into: any[] = []): Promise<any[]> {
  for await (const item of source) into.push(item);
  return into;
}

/** An endless source that counts its pulls and notes its closing. */
export function endless(kind: 'sync' | 'async', itemAt: (index: number) => unknown) {
  const state = { pulled: 0, isClosed: false };
  function* items() {
    try {
      while (true) yield itemAt(state.pulled++);
    } finally {
      state.isClosed = true;
    }
  }
  async function* asyncItems() {
    yield* items();
  }
  return { state, source: kind === 'sync' ? items() : asyncItems() };
}
