import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { FyflowScheduler } from 'fyflow-scheduler';
import { AT_ONCE, THREADS } from '../drivers/driver.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';
import { chooseJob, jobs, type Numbered } from '../work/jobs.ts';
import { counted, numbered } from '../work/workloads.ts';
import { checkNumbers } from './throughput.ts';

export interface Load {
  where: 'inline' | 'on threads';
  /** Tasks that wait all the while, ten to a key. */
  waiting: number;
}

const BATCH = 20_000;
const WARM_UP_MS = 1000;
/** Long enough for several snapshots, however far apart they are paced. */
const MEASURED_MS = 6000;

async function openScheduler({ where, waiting }: Load): Promise<FyflowScheduler> {
  const { FyflowScheduler, KeyedConcurrentLimitGroup, WorkerManager } = await import('fyflow-scheduler');
  chooseJob('noop');
  const busy =
    where === 'inline'
      ? WorkerManager.inline(jobs.noop, { maxConcurrentTasks: AT_ONCE })
      : new WorkerManager(compiled('fyflow-worker.js'), { maxThreads: THREADS });
  const stuck = WorkerManager.inline(() => new Promise<never>(() => {}), { groups: ['tenant'] });
  const scheduler = new FyflowScheduler({ busy, stuck }, { tenant: new KeyedConcurrentLimitGroup(1) });
  for (let n = 0; n < waiting; n++) scheduler.run('stuck', undefined, { limitKey: `tenant-${n % (waiting / 10)}` });
  return scheduler;
}

/** Gives the function that closes the page, and says how many answers it had. */
async function openPage(scheduler: FyflowScheduler): Promise<() => number> {
  const { serveInspector } = await import('@fyflow/inspector');
  const page = fork(compiled('inspector-page.js'), [(await serveInspector(scheduler)).url], { execArgv: [] });
  let answers = 0;
  page.on('message', () => answers++);
  await once(page, 'message');
  return () => {
    page.kill();
    return answers;
  };
}

async function tasksASecond(scheduler: FyflowScheduler, ms: number): Promise<number> {
  const payloads = numbered(BATCH);
  const start = performance.now();
  let tasks = 0;
  for (; performance.now() - start < ms; tasks += BATCH) {
    const results: Numbered[] = await Promise.all(payloads.map((payload) => scheduler.run('busy', payload)));
    checkNumbers({}, results, BATCH);
  }
  return (1000 * tasks) / (performance.now() - start);
}

/** No-ops at full speed, with or without a page open. */
export const whileInspected = (load: Load, isOpen: boolean): Contestant => ({
  work: `no-ops ${load.where}, ${counted(load.waiting)} waiting`,
  name: isOpen ? 'fyflow run, inspector open' : 'fyflow run',
  unit: 'tasks/s',
  async measure() {
    const scheduler = await openScheduler(load);
    const closePage = isOpen ? await openPage(scheduler) : undefined;
    await tasksASecond(scheduler, WARM_UP_MS);
    const value = await tasksASecond(scheduler, MEASURED_MS);
    if (!closePage) return { value };
    const answers = closePage();
    assert.ok(answers > MEASURED_MS / 1000, `the page had only ${answers} answers`);
    return { value, note: `${answers} answers` };
  },
});
