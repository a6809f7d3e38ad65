// One replica of a service. Its parent sends it tasks, each of which is a request to the parent's server.
import { redisStore } from '@fyflow/redis';
import * as fyflow from 'fyflow-scheduler';
import { Redis } from 'ioredis';
import Work from './request-worker.js';

const { name, connection, origin, groups, slots = 16, onThreads, skewMs, ...options } = JSON.parse(process.argv[2]);
if (skewMs) {
  const { now } = Date;
  Date.now = () => now() + skewMs;
}

const client = new Redis(connection).on('error', () => {});
const store = redisStore(client, options);
const kinds = { ...fyflow };
const made = Object.entries(groups).map(([id, [kind, limit, rest]]) => [
  id,
  new kinds[kind](limit, { id, store, ...rest }),
]);
const work = onThreads
  ? new fyflow.WorkerManager(new URL('./request-worker.js', import.meta.url), { maxConcurrentTasks: onThreads })
  : new fyflow.WorkerManager(Work, { maxThreads: 1, maxConcurrentTasks: slots });
const scheduler = new fyflow.FyflowScheduler(
  { work },
  { ...Object.fromEntries(made), local: new fyflow.ConcurrentLimitGroup(3) },
);
scheduler.addEventListener('scheduler.error', ({ detail }) => process.send({ error: detail.error.message }));

process.on('message', async ({ call, count, query, ...taskOptions }) => {
  if (count === undefined) {
    await scheduler.shutdown({ drain: false });
    await store.close();
    client.disconnect();
    process.disconnect();
    return;
  }
  const url = `${origin}/?${new URLSearchParams({ name, key: taskOptions.limitKey ?? '', ...query })}`;
  const run = () => scheduler.run('work', url, { workerGroups: Object.keys(groups), ...taskOptions });
  const outcomes = await Promise.allSettled(Array.from({ length: count }, run));
  if (process.connected) process.send({ call, failures: outcomes.flatMap(({ reason }) => reason?.message ?? []) });
});
await work.ready();
process.send({ call: 0 });
