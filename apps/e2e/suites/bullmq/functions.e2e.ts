import { WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { eventually, pool, sharedRedis } from './stage.ts';

const stage = sharedRedis();
const moduleOf = (source: string) =>
  WorkerManager.module(`data:text/javascript,${encodeURIComponent(source)}`, { maxThreads: 1 });

test('fn picks the function, for a spawned job too, and each has its own dedupeKey', async () => {
  const { cluster, startNode, queueOf } = stage();
  const ids = await Promise.all(
    [undefined, 'double', 'spawn'].map((fn) => cluster.enqueue('work', 4, { fn, dedupeKey: 'same' })),
  );
  const { scheduler } = await startNode({
    work: moduleOf(`export default (n) => -n;
      export const double = (n) => 2 * n;
      export const spawn = (payload, context) => context.spawnTask({ workerType: 'work', fn: 'double', payload });`),
  });
  const results = [];
  scheduler.addEventListener('task.completed', ({ detail }) => results.push(detail.result));
  expect(await Promise.all(ids.map((id) => cluster.result('work', id)))).toEqual([-4, 8, undefined]);
  await cluster.onIdle();
  expect(results.filter((result) => result === 8)).toHaveLength(2);
  const jobs = await queueOf('work').getJobs(['completed']);
  expect(jobs.map(({ data }) => data.v).sort()).toEqual([2, 3, 3, 3]);
});

test('a node that lacks the function leaves the job for one that has it', async () => {
  const { cluster, startNode, errors } = stage();
  await startNode({ work: moduleOf('export default () => "wrong"') });
  const outcome = cluster.run('work', null, { fn: 'added' });
  await eventually(() => errors.map(({ cause }) => String(cause))).toEqual([
    expect.stringContaining('Unknown function "added"'),
  ]);
  await startNode({ work: moduleOf('export const added = () => "right"') });
  expect(await outcome).toBe('right');
});

test('context.run runs its child on the same node, and stores no job', async () => {
  const { cluster, startNode, queueOf } = stage();
  const work = moduleOf(
    `export const down = (n, context) => (n > 0 ? context.run('work', n - 1, { fn: 'down' }) : context.run('local'));`,
  );
  await startNode({ work, local: pool(() => process.pid) }, { pools: ['work'] });
  expect(await Promise.all([3, 2].map((n) => cluster.run('work', n, { fn: 'down' })))).toEqual([
    process.pid,
    process.pid,
  ]);
  expect(await queueOf('work').getCompletedCount()).toBe(2);
});

test('what cannot cross machines is refused at the call', async () => {
  const { cluster } = stage();
  await expect(cluster.run('work', 1, { affinity: 'a' })).rejects.toThrow('affinity cannot cross machines');
  expect(() => cluster.stream('work', 1)).toThrow('A stream cannot cross machines');
});
