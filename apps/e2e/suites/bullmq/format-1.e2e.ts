// Jobs as the first release stored them, through BullMQ alone.
import { readFileSync } from 'node:fs';
import { Worker } from 'bullmq';
import { ConcurrentLimitGroup, RetryAfterError } from 'fyflow-scheduler';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, pool, sharedRedis } from './stage.ts';

const stage = sharedRedis();
const stored = JSON.parse(
  readFileSync(new URL('../../../../packages/bullmq/test/fixtures/format-1.json', import.meta.url), 'utf8'),
);
const add = (queue, data, priority = 0) =>
  queue.add(queue.name, { v: 1, ...data }, { jobId: crypto.randomUUID(), priority: 2 ** 20 - priority });

test('a waiting job runs, and its outcome is stored where its producer looks', async () => {
  const { cluster, startNode, queueOf } = stage();
  const queue = queueOf('hash');
  const { id } = await queue.add(stored.job.name, stored.job.data, stored.job.opts);
  await startNode({ hash: pool(({ text }) => text.repeat(100)) }, { groups: { gpu: new ConcurrentLimitGroup(3) } });
  const expected = 'naïve "quotes"\n'.repeat(100);
  expect(await cluster.result('hash', id)).toBe(expected);
  expect((await queue.getJob(id)).returnvalue).toBe(JSON.stringify([expected]));
});

test('finished jobs give their results and their errors', async () => {
  const { cluster, link, queueOf } = stage();
  const queue = queueOf('work');
  const [completed, failed] = [await add(queue, { isFine: true }), await add(queue, {})];
  const worker = new Worker(
    'work',
    async ({ data }) => (data.isFine ? stored.returnvalue : Promise.reject(new Error(stored.failedReason))),
    link,
  );
  onTestFinished(() => worker.close());
  await cluster.onIdle('work');
  expect(await cluster.result('work', completed.id)).toMatchObject({ total: 12n });
  await expect(cluster.result('work', failed.id)).rejects.toMatchObject({ name: 'RangeError', code: 'E_FAR' });
});

test('waiting jobs keep their turn among new ones', async () => {
  const { cluster, startNode, queueOf } = stage();
  const [queue, ran] = [queueOf('work'), []];
  for (const priority of [-1, 0, 1]) await add(queue, { payload: `["old ${priority}"]` }, priority);
  for (const priority of [-1, 0, 1]) await cluster.enqueue('work', `new ${priority}`, { priority });
  await startNode({ work: pool((name) => ran.push(name)) });
  await cluster.onIdle();
  expect(ran).toEqual(['old 1', 'new 1', 'old 0', 'new 0', 'old -1', 'new -1']);
});

test("a job is held by its key's pause", async () => {
  const { cluster, startNode, queueOf } = stage();
  const queue = queueOf('work');
  let runs = 0;
  await startNode({ work: pool(() => (++runs === 1 ? Promise.reject(new RetryAfterError(3_600_000)) : 'ran')) });
  await cluster.enqueue('work', 0, { limitKey: 'a' });
  await eventually(() => queue.getDelayedCount()).toBe(1);
  const { id } = await add(queue, { payload: '[0]', options: '[{"limitKey":1},"a"]' });
  await eventually(() => queue.getDelayedCount()).toBe(2);
  await cluster.resume('work', 'a');
  expect(await cluster.result('work', id)).toBe('ran');
});

test("a job's child can run on every node that the job could", async () => {
  const { cluster, startNode, queueOf } = stage();
  const { id } = await add(queueOf('work'), { payload: '[0]' });
  await startNode({ work: pool((_, { spawnTask }) => spawnTask({ workerType: 'child' })) });
  await cluster.result('work', id);
  expect(await queueOf('child').getWaiting()).toMatchObject([{ data: { v: 1 } }]);
});
