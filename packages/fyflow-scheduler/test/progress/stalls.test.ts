import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { desk } from '../limits/desk.ts';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, record, rejection, schedulerOf } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';
import { perSecond } from '../support/tasks.ts';

/** A group of one, held by an inline run that has timed out and goes on for a minute. */
async function abandon(groups = { db: new ConcurrentLimitGroup(1) }) {
  const at = desk(groups, { cancelGraceMs: 100 });
  const stalls = record(at.scheduler, 'scheduler.stalled');
  at.add('deaf', { timeoutMs: 10 }, 60_000);
  await tick(200);
  return { ...at, stalls };
}

describe('an inline run that ignores its signal', () => {
  test('is counted in the metrics and the status until it ends, also with no group', async () => {
    const { scheduler, pool } = await abandon({} as any);
    const counts = () => [scheduler.getMetrics().work.abandoned, pool.getWorkerStatus('work-1').abandoned];
    expect(counts()).toEqual([1, 1]);
    await tick(60_000);
    expect(counts()).toEqual([0, undefined]);
  });

  test('is named by explain, for itself and for the tasks that wait', async () => {
    const { scheduler, add } = await abandon();
    add('next');
    await tick();
    expect(scheduler.explain('deaf').message).toContain('abandoned');
    expect(scheduler.explain('next')).toMatchObject({ group: 'db', message: expect.stringContaining('task "deaf"') });
  });

  test('is announced once, however many tasks wait for it', async () => {
    const { stalls, addMany } = await abandon();
    await tick(5000);
    expect(stalls).toEqual([]);
    const starts = addMany(3);
    await tick(1000);
    addMany(3);
    await tick(1000);
    const message = expect.stringMatching(/group "db".*task "deaf"/);
    expect(stalls).toEqual([{ reason: 'abandoned', message, workerType: 'work', group: 'db', taskId: 'task-0' }]);
    await tick(60_000);
    expect([starts().length, stalls.length]).toEqual([3, 1]);
  });

  test('is not announced while its group has other room', async () => {
    const { stalls, addMany } = await abandon({ db: new ConcurrentLimitGroup(2) });
    addMany(5, {}, 1000);
    await tick(5000);
    expect(stalls).toEqual([]);
  });
});

describe('a task that costs more than a lowered limit', () => {
  const lower = async (listens: boolean) => {
    const host = new KeyedConcurrentLimitGroup(10);
    const { scheduler, add } = desk({ host });
    const stalls = listens ? record(scheduler, 'scheduler.stalled') : [];
    for (const id of ['large', 'too']) add(id, { limitKey: 'a', cost: { host: 8 }, delayMs: 10 });
    host.setLimit(5);
    await tick(5000);
    return { stalls, host };
  };

  test('is announced once, with its group and key', async () => {
    const message = expect.stringContaining('limit of 5');
    expect((await lower(true)).stalls).toMatchObject([{ reason: 'over-limit', group: 'host', key: 'a', message }]);
  });

  test('is printed if nothing listens', async () => {
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => printed.mockRestore());
    await lower(false);
    expect(printed.mock.calls).toEqual([[expect.stringMatching(/^fyflow: Task .* cannot start: group "host"/)]]);
  });

  test('is announced when it is a pool that needs more of a resident group', async () => {
    fakeClock();
    const vram = new ConcurrentLimitGroup(8);
    const scheduler = schedulerOf(
      { work: WorkerManager.inline(() => 'ran', { residentGroups: { vram: 6 } }) },
      { vram },
    );
    const stalls = record(scheduler, 'scheduler.stalled');
    vram.setLimit(4);
    const outcome = scheduler.run('work');
    await tick(5000);
    expect(stalls).toMatchObject([{ reason: 'over-limit', workerType: 'work', group: 'vram' }]);
    vram.setLimit(8);
    expect(await outcome).toBe('ran');
  });
});

test('a thread that cannot be ended at shutdown is printed once', async () => {
  const { lines, stderr } = await runProgram(`
    const code = 'import { execFileSync } from "node:child_process"; export default class { run(_, context) {' +
      'context.sendProgress(0); execFileSync(process.execPath, ["-e", "setTimeout(() => {}, 3000)"]); } }';
    const pool = new fyflow.WorkerManager('data:text/javascript,' + encodeURIComponent(code), { cancelGraceMs: 200 });
    const scheduler = new fyflow.FyflowScheduler({ work: pool });
    scheduler.run('work').catch(() => {});
    await new Promise((resolve) => scheduler.addEventListener('task.progress', resolve));
    await scheduler.shutdown({ drain: false });
    console.log('shut down');`);
  expect(lines).toEqual(['shut down']);
  expect(stderr.match(/fyflow: Worker work-1 could not be ended/g)).toHaveLength(1);
});

test.each([
  ['a group', { rate: new RateLimitGroup(perSecond(1)) }, {}, /Group "rate" has no room/],
  ['a slot', {}, { maxConcurrentTasks: 1 }, /a free slot in pool "work"/],
])('the error of queueTimeoutMs says that the task waited for %s', async (_, groups, options, message) => {
  const { add } = desk(groups, options);
  add('first', {}, () => sleep(500));
  const error = rejection(add('second', { queueTimeoutMs: 100 }));
  await tick(100);
  expect((await error).message).toMatch(message);
});
