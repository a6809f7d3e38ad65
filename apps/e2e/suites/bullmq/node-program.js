// A node in a process of its own. It says when it serves, and when it has run `tellAt` tasks.
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@fyflow/bullmq';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';

const { tellAt, ...link } = JSON.parse(process.argv[2]);
let runs = 0;

async function double(n) {
  if (++runs === tellAt) process.send('busy');
  await sleep(2);
  return n * 2;
}

const scheduler = new FyflowScheduler({
  double: WorkerManager.inline(double, { maxConcurrentTasks: 32 }),
  pad: WorkerManager.inline((size) => 'x'.repeat(size)),
});
await serve(scheduler, { ...link, lockMs: 3000, onError() {} });
process.send('serving');
process.on('disconnect', () => process.exit());
