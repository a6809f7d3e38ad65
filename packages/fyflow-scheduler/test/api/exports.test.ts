import * as library from 'fyflow-scheduler';
import { expect, test } from 'vitest';

test.each([
  'FyflowScheduler',
  'FyflowTask',
  'WorkerManager',
  'ConcurrentLimitGroup',
  'RateLimitGroup',
  'KeyedRateLimitGroup',
  'BaseWorker',
  'WorkerTerminationError',
  'ThreadWrapper',
  'InlineWrapper',
])('the class %s is exported under its own name', (name) => {
  expect(Reflect.get(library, name).name).toBe(name);
});

test('schedulers and pools are event targets, and every way to make a pool gives a WorkerManager', () => {
  const { FyflowScheduler, WorkerManager } = library;
  const Worker = class {
    run() {}
  };
  const pools = [new WorkerManager('file:///worker.js'), new WorkerManager(Worker), WorkerManager.inline(() => {})];
  for (const pool of pools) expect(pool).toBeInstanceOf(WorkerManager);
  for (const target of [...pools, new FyflowScheduler({ work: pools[0] })]) expect(target).toBeInstanceOf(EventTarget);
});
