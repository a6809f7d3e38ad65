// A node for the cluster's chaos run.
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@fyflow/bullmq';
import { FyflowScheduler, KeyedConcurrentLimitGroup, RetryAfterError, WorkerManager } from 'fyflow-scheduler';

async function work({ n, does, size }, { attempt, sendProgress }) {
  await sleep(Math.random() * 40);
  if (does === 'reports') sendProgress(0.5, 'x'.repeat(size));
  if (does === 'fails' || (does === 'retries' && attempt === 1)) throw new Error(`own ${n}`);
  if (does === 'defers' && Math.random() < 0.5) throw new RetryAfterError(20);
  return `${n}`.padEnd(size, '.');
}

const scheduler = new FyflowScheduler(
  { work: WorkerManager.inline(work, { maxConcurrentTasks: 16, groups: ['perKey'], retryPolicy: { maxRetries: 1 } }) },
  { perKey: new KeyedConcurrentLimitGroup(2) },
);
await serve(scheduler, { ...JSON.parse(process.argv[2]), onError() {} });
process.on('disconnect', () => process.exit());
