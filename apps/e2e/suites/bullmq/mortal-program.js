// A node that a job can kill. Good jobs last long enough to be there when that happens.
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@fyflow/bullmq';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';

async function mortal(job) {
  await sleep(job === 'killer' ? 50 : 200);
  if (job === 'killer') process.kill(process.pid, 'SIGKILL');
  return job;
}

const scheduler = new FyflowScheduler({ mortal: WorkerManager.inline(mortal, { maxConcurrentTasks: 12 }) });
await serve(scheduler, { ...JSON.parse(process.argv[2]), lockMs: 1000 });
