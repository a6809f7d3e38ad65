import { equal, matches, ok, rejects } from '../assert.js';
import { nextEvent, range, record } from '../trial.js';

/** Where a worker cannot die by itself, the case is that of its only death: it asks to be terminated. */
function whereWorkersDie(check) {
  return (t) => (t.can.dies ? check(t) : terminationIsOneDeath(t));
}

async function terminationIsOneDeath(t) {
  const one = new t.fyflow.ConcurrentLimitGroup(1);
  const { call, begin, pool } = t.start({ maxConcurrentTasks: 2 }, { one });
  const [deaths, terminations] = [record(pool, 'worker.failed'), record(pool, 'worker.self_terminated')];
  await call('doom');
  const bystander = await begin('bystander', 'hold', null, { workerGroups: ['one'] });
  const error = await rejects(call('terminateIfDoomed', { restartDelay: 1 }), t.fyflow.WorkerTerminationError);
  equal([error.message, error.metadata], ['bad connection', { canRestart: true, restartDelay: 1 }]);
  await rejects(bystander.outcome, t.fyflow.WorkerTerminationError);
  equal(await call('terminateIfDoomed', null, { workerGroups: ['one'] }), 'survived');
  equal([deaths.length, terminations.length], [1, 1]);
}

function requeuesAfter(how, cause) {
  return whereWorkersDie(async (t) => {
    const one = new t.fyflow.ConcurrentLimitGroup(1);
    const { call, pool, scheduler } = t.start({ groups: ['one'] }, { one });
    const [deaths, requeues] = [record(pool, 'worker.failed'), record(pool, 'task.requeue_required')];
    await call('doom');
    equal(await call('dieIfDoomed', how, { id: 'victim' }), 'survived');
    equal([deaths.length, requeues.map(({ taskId }) => taskId)], [1, ['victim']]);
    matches(deaths[0].error.message, cause);
    equal(scheduler.getResourceMetrics().one.running, 0);
  });
}

export const deaths = {
  'terminateWithError fails the running tasks, and counts as one death': terminationIsOneDeath,

  async 'the retry policy applies to a terminated attempt'(t) {
    const { call } = t.start();
    await call('doom');
    equal(await call('terminateIfDoomed', null, { retryPolicy: { maxRetries: 1 } }), 'survived');
  },

  async 'canRestart: false retires the place until restartWorker'(t) {
    const { call, pool, scheduler } = t.start();
    const gaveUp = nextEvent(pool, 'worker.restart_limit_exceeded');
    await call('doom');
    await rejects(call('terminateIfDoomed', { canRestart: false }), t.fyflow.WorkerTerminationError);
    const { workerId } = await gaveUp;
    const next = call('echo', 'back', { id: 'next' });
    equal(scheduler.explain('next').reason, 'pool-gave-up');
    await pool.restartWorker(workerId);
    equal(await next, 'back');
  },

  'a worker that exits has its task requeued and its groups returned': requeuesAfter('exit', /exited|closed/),
  'a worker that throws from a timer dies of that error': requeuesAfter('throw', /thrown from a timer/),
  'a worker that leaves a rejection unhandled dies of that error': requeuesAfter('reject', /left unhandled/),

  'without requeueFailedTasks, a death rejects the running task and spares the waiting': whereWorkersDie(async (t) => {
    const { call, warmUp } = t.start({ requeueFailedTasks: false });
    await warmUp();
    const victim = call('crash', 'exit');
    const waiting = range(50).map((index) => call('echo', index));
    await rejects(victim, t.fyflow.WorkerCrashError);
    equal(await Promise.all(waiting), range(50));
  }),

  'results published just before a death arrive, and those tasks do not run again': whereWorkersDie(async (t) => {
    const { call, warmUp } = t.start();
    await warmUp();
    await call('doom');
    const before = range(300).map(() => call('note'));
    const victim = call('dieIfDoomed', 'exit');
    equal(
      await Promise.all(before),
      range(300).map((index) => index + 1),
    );
    equal([await victim, await call('notes')], ['survived', []]);
  }),

  'a task that always kills its worker is given up, and the others are served': whereWorkersDie(async (t) => {
    const { call, pool } = t.start();
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    const poison = call('crash', 'exit');
    equal(await Promise.all(range(20).map((index) => call('echo', index))), range(20));
    await rejects(poison, t.fyflow.WorkerCrashError);
    equal(await call('echo', 'alive'), 'alive');
    ok(gaveUp.length === 0, 'the pool never gave up');
  }),
};
