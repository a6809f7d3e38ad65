import { equal, ok, rejects } from '../assert.js';
import { range, record } from '../trial.js';

const STUCK_MS = 300;
/** Timers and clocks are rounded, and not alike in each thread. */
const CLOCK_SLACK_MS = 20;

/** Cancels a run that ignores its signal. The next task needs its group, so starts only once that run is over. */
async function outlastStuckRun(t, method, isKilled) {
  const one = new t.fyflow.ConcurrentLimitGroup(1);
  const { call, begin, scheduler } = t.start({ cancelGraceMs: 10, groups: ['one'] }, { one });
  const { outcome, beganAt } = await begin('stuck', method, isKilled ? undefined : STUCK_MS);
  const next = call('clock');
  if (scheduler.cancel('stuck')) await rejects(outcome, t.fyflow.CancelledError);
  const waitedMs = (await next) - beganAt;
  ok(isKilled || waitedMs >= STUCK_MS - CLOCK_SLACK_MS, `the group was held to the end, not for ${waitedMs} ms`);
  equal(scheduler.getResourceMetrics().one.running, 0);
}

export const cancellation = {
  async 'cancel rejects a running task at once, and aborts its signal'(t) {
    const { call, begin, scheduler } = t.start();
    const cancelled = record(scheduler, 'task.cancelled');
    const { outcome } = await begin('held', 'hold');
    equal(scheduler.cancel('held', { reason: 'bored' }), true);
    equal((await rejects(outcome, t.fyflow.CancelledError)).cause, 'bored');
    equal(await call('notes'), ['CancelledError']);
    equal(
      cancelled.map(({ id, state }) => [id, state]),
      [['held', 'cancelled']],
    );
  },

  async 'of three tasks on one worker, the third runs when the second and the first are cancelled'(t) {
    const { call, heard, scheduler, warmUp } = t.start();
    await warmUp();
    const first = call('hold', null, { id: 'first' });
    const second = call('note', 'second', { id: 'second' });
    const third = call('notes');
    await heard('first', 'began');
    scheduler.cancel('second');
    scheduler.cancel('first');
    equal(await third, ['CancelledError']);
    for (const outcome of [first, second]) await rejects(outcome, t.fyflow.CancelledError);
  },

  async 'one signal cancels running and waiting tasks, and later ones never run'(t) {
    const { call, heard, warmUp } = t.start();
    await warmUp();
    const controller = new AbortController();
    const { signal } = controller;
    const outcomes = [call('hold', null, { id: 'held', signal }), ...range(100).map(() => call('note', 0, { signal }))];
    await heard('held', 'began');
    controller.abort('gone');
    outcomes.push(call('note', 0, { signal }));
    for (const outcome of outcomes) equal((await rejects(outcome, t.fyflow.CancelledError)).cause, 'gone');
    equal(await call('notes'), ['CancelledError']);
  },

  async 'cancelAll empties the scheduler, which goes on working'(t) {
    const { call, heard, scheduler, warmUp } = t.start();
    await warmUp();
    const outcomes = [call('hold', null, { id: 'held' }), ...range(100).map(() => call('note'))];
    await heard('held', 'began');
    equal(scheduler.cancelAll(), 101);
    for (const outcome of outcomes) await rejects(outcome, t.fyflow.CancelledError);
    equal(await call('notes'), ['CancelledError']);
  },

  async 'timeoutMs fails an attempt and aborts its signal, and the retry policy applies'(t) {
    const { call } = t.start();
    await rejects(call('hold', null, { timeoutMs: 20 }), t.fyflow.TimeoutError);
    equal(await call('notes'), ['TimeoutError']);
    const attempt = await call('holdOnce', null, { timeoutMs: 50, retryPolicy: { maxRetries: 100 } });
    ok(attempt > 1, 'a later attempt succeeded');
  },

  async 'queueTimeoutMs fails a task that has not started, and it never runs'(t) {
    const { call, begin, scheduler, warmUp } = t.start();
    await warmUp();
    await begin('held', 'hold');
    await rejects(call('note', 'late', { queueTimeoutMs: 20 }), t.fyflow.TimeoutError);
    scheduler.cancel('held');
    equal(await call('notes'), ['CancelledError']);
  },

  'a waiting run that ignores its signal holds its group until it is killed or ends': (t) =>
    outlastStuckRun(t, 'dawdle', t.can.killsWaitingCode),

  'a run that never yields holds its group until it is killed or ends': (t) =>
    outlastStuckRun(t, 'spin', t.can.killsBusyCode),

  async 'after stuck runs time out, the pool works at full size with its restart budget unspent'(t) {
    const { call, begin, pool } = t.start({ maxThreads: 2, cancelGraceMs: 10, maxWorkerRestarts: 0 });
    const deaths = record(pool, 'worker.failed');
    const stuck = range(4).map(() => call(t.can.killsBusyCode ? 'spin' : 'dawdle', undefined, { timeoutMs: 20 }));
    for (const outcome of stuck) await rejects(outcome, t.fyflow.TimeoutError);
    await Promise.all([begin('left', 'hold'), begin('right', 'hold')]);
    equal(deaths, []);
  },

  async 'the other tasks of a worker with a stuck run lose nothing'(t) {
    const { call, begin, scheduler } = t.start({ maxConcurrentTasks: 2, cancelGraceMs: 10, maxWorkerRestarts: 0 });
    await call('doom');
    // It is requeued if its worker is killed, and otherwise ends where it began.
    const bystander = await begin('bystander', 'dawdleIfDoomed', t.can.killsWaitingCode ? undefined : 100);
    await begin('stuck', 'dawdle');
    scheduler.cancel('stuck');
    equal(await bystander.outcome, t.can.killsWaitingCode ? 'survived' : undefined);
  },
};
