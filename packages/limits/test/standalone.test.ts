import { FyflowScheduler, FyflowTask, WorkerManager } from '@fyflow/core';
import { ConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup } from '@fyflow/limits';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const DOUBLER = 'data:text/javascript,export default class { run(n) { return n * 2; } }';

test('core and limits alone run file, class and function workers inline, under every kind of limit', async () => {
  const limits = {
    slots: new ConcurrentLimitGroup(1),
    rate: new RateLimitGroup([{ limit: 2, windowMs: 5 }]),
    tenants: new KeyedRateLimitGroup([{ limit: 1, windowMs: 5 }]),
  };
  const groups = Object.keys(limits);
  class Negator {
    run(n) {
      return -n;
    }
  }
  const pools = {
    file: new WorkerManager(DOUBLER, { inline: true, groups }),
    class: new WorkerManager(Negator, { groups }),
    function: WorkerManager.inline(() => limits.slots.getMetrics().running, { groups }),
  };
  await using scheduler = new FyflowScheduler(pools, limits);
  const tasks = Object.keys(pools).map((id) => new FyflowTask({ id, workerType: id, payload: 4, limitKey: 'a' }));
  expect(await Promise.all(scheduler.addTasks(tasks, { createPromise: true }))).toEqual([8, -4, 1]);
  for (const group of Object.values(limits)) expect(group.getStats()).toEqual({ totalAcquired: 3, totalReleased: 3 });
});

test('asked for threads, core names the package to install', () => {
  expect(() => new WorkerManager(DOUBLER)).toThrow('@fyflow/runtime-node');
});

test('core and limits bundle with no module of Node and no other package', async () => {
  const { metafile } = await build({
    stdin: {
      contents: "export * from '@fyflow/core'; export * from '@fyflow/limits';",
      resolveDir: import.meta.dirname,
    },
    bundle: true,
    platform: 'neutral',
    metafile: true,
    write: false,
  });
  const files = Object.keys(metafile.inputs);
  expect(files.filter((file) => !/(^|(core|limits)\/)dist\//.test(file))).toEqual(['<stdin>']);
});
