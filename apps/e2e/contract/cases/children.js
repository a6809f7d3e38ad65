import { equal, matches, ok, rejects } from '../assert.js';
import { nextEvent, range, record } from '../trial.js';

/** A pool on the main thread whose tasks wait for `open`. */
function gatePool({ fyflow }) {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { gate: fyflow.WorkerManager.inline((input) => opened.then(() => input), { maxConcurrentTasks: 100 }), open };
}

export const children = {
  async 'a child gives its result or its error, from any pool'(t) {
    const host = t.fyflow.WorkerManager.inline((n) => n + 1);
    const { run } = t.startModule({}, {}, { host });
    equal(await run('call', { pool: 'host', input: 1 }), 2);
    equal(await run('outcomeOf', { fn: 'raise', input: 'too far' }), 'RangeError: too far');
    matches(await run('outcomeOf', { pool: 'nope' }), /^TypeError: Unknown worker type: nope/);
    matches(await run('outcomeOf', { timeout: 1 }), /^TypeError: Unknown task option "timeout"/);
    equal(await run('giveBuffer'), [[1, 2, 3], t.can.movesBuffers ? 0 : 3]);
  },

  async 'recursion finishes on one slot, and on two workers, depth first'(t) {
    for (const maxThreads of [1, 2]) {
      const { scheduler, run } = t.startModule({ maxThreads });
      let most = 0;
      scheduler.addEventListener('task.running', () => {
        most = Math.max(most, scheduler.stats.running + scheduler.stats.queued);
      });
      equal(await Promise.all([run('fibonacci', { n: 12 }), run('fibonacci', { n: 5 }), run('echo', 0)]), [144, 5, 0]);
      ok(most <= 25 * maxThreads + 3, `${most} tasks at once follow the depth`);
    }
  },

  async 'recursion that shares its runs finishes too'(t) {
    const { scheduler, run } = t.startModule();
    equal(await run('fibonacci', { n: 10, options: { dedupeKey: true } }), 55);
    equal(scheduler.stats.failed, 0);
  },

  async "a waiting parent's slot serves nobody else"(t) {
    const { gate, open } = gatePool(t);
    const { scheduler, run } = t.startModule({}, {}, { gate });
    await Promise.all(range(200).map((n) => run('echo', n)));
    const parent = run('callEach', [{ pool: 'gate' }, { fn: 'note', input: 'child', id: 'child' }]);
    const stranger = run('note', 'stranger', { id: 'stranger' });
    await nextEvent(scheduler, 'task.completed', ({ id }) => id === 'child');
    equal(scheduler.explain('stranger').reason, 'pool-full');
    open();
    await Promise.all([parent, stranger]);
    equal(await run('noted'), ['child', 'stranger']);
  },

  async 'cancelling a parent cancels its descendants'(t) {
    const { scheduler, run, began } = t.startModule();
    const cancelled = record(scheduler, 'task.cancelled');
    const parent = run('call', { fn: 'call', id: 'child', input: { fn: 'hold', id: 'grandchild' } }, { id: 'parent' });
    await began('grandchild');
    scheduler.cancel('parent');
    await rejects(parent, t.fyflow.CancelledError);
    equal(
      cancelled.map(({ id }) => id),
      ['parent', 'child', 'grandchild'],
    );
    equal(await run('noted'), ['aborted']);
  },

  async 'a parent that fails takes its other children with it, and one that returns leaves them to finish'(t) {
    const { scheduler, run } = t.startModule({ maxConcurrentTasks: 2 });
    const cancelled = record(scheduler, 'task.cancelled');
    await rejects(
      run('callEach', [
        { fn: 'hold', id: 'held' },
        { fn: 'raise', input: 'no' },
      ]),
      RangeError,
    );
    equal(
      cancelled.map(({ id }) => id),
      ['held'],
    );
    await run('callAndLeave', { fn: 'note', input: 'orphan', delayMs: 1 });
    await scheduler.onIdle();
    equal((await run('noted')).at(-1), 'orphan');
  },

  async 'a signal cancels one child'(t) {
    equal(await t.startModule().run('callAndAbort'), ['CancelledError', 'enough']);
  },

  async 'a child that needs what its parent holds is refused by name, or is lent it'(t) {
    const gpu = new t.fyflow.UnitGroup(['gpu0']);
    const { scheduler, run } = t.startModule({ groups: ['gpu'], maxConcurrentTasks: 4 }, { gpu });
    await rejects(run('call', { fn: 'echo' }), t.fyflow.DeadlockError, /group "gpu".*lend: true/);
    equal(await run('call', { fn: 'granted', lend: true }), { gpu: ['gpu0'] });
    equal(await Promise.all(range(3).map(() => run('fibonacci', { n: 7, options: { lend: true } }))), [13, 13, 13]);
    equal(scheduler.getResourceMetrics().gpu.running, 0);
  },

  async 'of two parents that fill a group, one is refused and the other finishes'(t) {
    const { gate, open } = gatePool(t);
    const two = new t.fyflow.ConcurrentLimitGroup(2);
    const { run, began } = t.startModule({ groups: ['two'], maxConcurrentTasks: 2 }, { two }, { gate });
    const steps = [
      { pool: 'gate', input: 1 },
      { fn: 'echo', input: 2 },
    ];
    const parents = ['a', 'b'].map((id) => run('callInTurn', steps, { id }).catch(({ name }) => name));
    await began('b');
    open();
    equal((await Promise.all(parents)).map(String).sort(), ['1,2', 'DeadlockError']);
  },

  async 'a rate holds no waiting parent against its children'(t) {
    for (const hold of ['run', 'finish']) {
      const rate = new t.fyflow.RateLimitGroup([{ limit: 2, windowMs: 10 }], { hold });
      const { run } = t.startModule({ groups: ['rate'], maxConcurrentTasks: 2 }, { rate });
      equal(await Promise.all(range(3).map(() => run('fibonacci', { n: 3 }))), [2, 2, 2]);
    }
  },

  async 'a shutdown that lets a parent finish lets its next child run, past maxQueued too'(t) {
    for (const stop of [({ scheduler }) => scheduler.shutdown({ drain: 'running' }), ({ pool }) => pool.shutdown()]) {
      const { gate, open } = gatePool(t);
      const started = t.startModule({ maxQueued: 1 }, {}, { gate });
      const parent = started.run(
        'callInTurn',
        [
          { pool: 'gate', input: 1 },
          { fn: 'echo', input: 2 },
        ],
        { id: 'parent' },
      );
      await started.began('parent');
      const waiting = started.run('echo');
      const stopped = stop(started);
      open();
      equal(await parent, [1, 2]);
      await rejects(waiting);
      await stopped;
    }
  },

  async 'a parent fails once if its child has their thread killed'(t) {
    if (!t.can.killsBusyCode || !t.can.sendsAhead) {
      matches(await t.startModule().run('outcomeOf', { fn: 'hold', timeoutMs: 20 }), /^TimeoutError/);
      return;
    }
    const { run } = t.startModule({ cancelGraceMs: 10 });
    await rejects(run('outcomeOf', { fn: 'spin', timeoutMs: 20 }), t.fyflow.WorkerCrashError, /a child of task/);
  },
};
