import { equal, ok, rejects } from '../assert.js';
import { range } from '../trial.js';

/** One task that is running and some that wait. `release` lets the running one end, with `'finished'`. */
async function busyScheduler(t) {
  const started = t.start({ maxConcurrentTasks: 2 });
  const { call, begin, scheduler, warmUp } = started;
  await warmUp();
  const { outcome: running } = await begin('running', 'awaitGate', 'finished');
  const opener = begin('opener', 'hold');
  const waiting = range(20).map((index) => call('note', index));
  await opener;
  return { ...started, running, waiting, release: () => scheduler.cancel('opener') };
}

export const control = {
  async 'higher priorities start first, also past tasks that were sent ahead'(t) {
    const { call, heard, scheduler, warmUp } = t.start();
    await warmUp();
    call('hold', null, { id: 'held' });
    const outcomes = [call('note', 'first plain'), call('note', 'second plain')];
    await heard('held', 'began');
    outcomes.push(...[-1, 5, 1].map((priority) => call('note', priority, { priority })));
    scheduler.cancel('held');
    await Promise.all(outcomes);
    equal(await call('notes'), ['CancelledError', 5, 1, 'first plain', 'second plain', -1]);
  },

  async 'a task waits out its delayMs'(t) {
    const { call } = t.start();
    await call('echo');
    const submittedAt = performance.now();
    await call('echo', null, { delayMs: 100 });
    ok(performance.now() - submittedAt >= 99, 'it waited out its delay');
  },

  async 'tasks with one dedupeKey share a run, which outlives the first caller'(t) {
    const { call, begin, scheduler } = t.start({ maxConcurrentTasks: 2 });
    const first = await begin('first', 'awaitGate', 'from the first', { dedupeKey: 'page' });
    const second = call('awaitGate', 'from the second', { dedupeKey: 'page' });
    scheduler.cancel('first');
    await rejects(first.outcome, t.fyflow.CancelledError);
    await call('openGate');
    equal(await second, 'from the first');
  },

  async 'maxQueued refuses the task that does not fit'(t) {
    const { call, begin, scheduler } = t.start({ maxQueued: 2 });
    await begin('held', 'hold');
    const accepted = [call('echo', 1), call('echo', 2)];
    await rejects(call('echo', 3), t.fyflow.QueueFullError);
    scheduler.cancel('held');
    equal(await Promise.all(accepted), [1, 2]);
  },

  async 'pause lets running tasks end and starts no other until resume'(t) {
    const { call, scheduler, running, waiting, release } = await busyScheduler(t);
    scheduler.pause('work');
    release();
    equal(await running, 'finished');
    equal(scheduler.stats.queued, 20);
    const first = call('note', 'first after the pause', { priority: 1 });
    scheduler.resume('work');
    await Promise.all([first, ...waiting]);
    equal(await call('notes'), ['CancelledError', 'first after the pause', ...range(20)]);
  },

  async 'shutdown() finishes everything, spawned work included, then refuses more'(t) {
    const { call, scheduler, running, waiting, release } = await busyScheduler(t);
    call('spawn', 3);
    const closed = scheduler.shutdown();
    release();
    await closed;
    await Promise.all([running, ...waiting]);
    equal(scheduler.stats, { queued: 0, running: 0, done: 200 + 1 + 20 + 4, failed: 1 });
    await rejects(call('echo'), t.fyflow.ShutdownError);
  },

  async "shutdown({ drain: 'running' }) finishes what has started and cancels the rest"(t) {
    const { scheduler, running, waiting, release } = await busyScheduler(t);
    const closed = scheduler.shutdown({ drain: 'running' });
    for (const outcome of waiting) await rejects(outcome, t.fyflow.CancelledError);
    release();
    equal(await running, 'finished');
    await closed;
  },

  async 'shutdown({ drain: false }) cancels everything'(t) {
    const { scheduler, running, waiting } = await busyScheduler(t);
    await scheduler.shutdown({ drain: false });
    for (const outcome of [running, ...waiting]) await rejects(outcome, t.fyflow.CancelledError);
  },

  async 'the deadline of a shutdown ends it, although a run ignores its signal'(t) {
    const { begin, scheduler } = t.start({ cancelGraceMs: 10 });
    const { outcome } = await begin('stuck', 'dawdle');
    await scheduler.shutdown({ timeoutMs: 20 });
    await rejects(outcome, t.fyflow.CancelledError);
  },
};
