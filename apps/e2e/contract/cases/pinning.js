import { equal, rejects } from '../assert.js';
import { range } from '../trial.js';

export const pinning = {
  async 'equal keys go to one place, through restarts, and different keys are spread evenly'(t) {
    const { pool, run } = t.startModule({ maxThreads: 2 });
    const places = () => Promise.all(range(600).map((n) => run('where', null, { affinity: n % 4 })));
    const expected = range(600).map((n) => `work-${(n % 2) + 1}`);
    equal(await places(), expected);
    await pool.restartWorker('work-2');
    await run('terminate', { restartDelay: 5 }, { affinity: 0 }).catch(() => {});
    equal(await places(), expected);
  },

  async 'a pinned task is not in the way of one for another worker'(t) {
    const { scheduler, run, began } = t.startModule({ maxThreads: 2 });
    run('hold', null, { affinity: 'a', id: 'held' });
    await began('held');
    const behind = run('where', null, { affinity: 'a', priority: 5, id: 'behind' });
    equal(await Promise.all([run('where', null, { affinity: 'b' }), run('where')]), ['work-2', 'work-2']);
    equal(scheduler.explain('behind').message, 'It waits for a free slot in worker work-1');
    scheduler.cancel('held');
    equal(await behind, 'work-1');
  },

  async 'the next place serves the keys of one that is out of service'(t) {
    const { run } = t.startModule({ maxThreads: 2 });
    await rejects(run('terminate', { canRestart: false }, { affinity: 'a' }), t.fyflow.WorkerTerminationError);
    equal(await run('where', null, { affinity: 'a' }), 'work-2');
  },

  async 'a pinned child may have the slot of its parent, or wait for another worker'(t) {
    const { run } = t.startModule({ maxThreads: 2 });
    const both = ['a', 'b'].map((affinity) => ({ fn: 'where', affinity }));
    equal(await run('callEach', both, { affinity: 'a' }), ['work-1', 'work-2']);
  },

  async 'a broadcast runs once on each live worker, ahead of the queue, and needs no group'(t) {
    const closed = new t.fyflow.KeyedConcurrentLimitGroup(0);
    const all = t.startModule({ maxThreads: 3, minThreads: 2, groups: ['closed'] }, { closed });
    await all.pool.ready();
    all.scheduler.pause();
    equal(await all.pool.broadcast(null, { fn: 'where' }), ['work-1', 'work-2']);

    const { pool, scheduler, run, began } = t.startModule();
    equal(await pool.broadcast(1), []);
    run('hold', null, { id: 'held' });
    await began('held');
    const notes = [run('note', 'queued', { priority: 9 }), pool.broadcast('broadcast', { fn: 'note' })];
    scheduler.cancel('held');
    await Promise.all(notes);
    equal(await run('noted'), ['aborted', 'broadcast', 'queued']);
  },

  async 'setConfig reaches every worker, those built later too'(t) {
    const { pool, run } = t.startModule({ maxThreads: 3, config: { key: 'old', region: 'eu' } });
    await run('echo');
    const changed = pool.setConfig({ key: 'new' });
    const configs = await Promise.all(range(15).map((affinity) => run('configured', null, { affinity })));
    equal(
      configs,
      range(15).map(() => ({ key: 'new', region: 'eu' })),
    );
    await changed;
    await rejects(pool.setConfig({ setupError: 'bad key' }), RangeError, /bad key/);
    await pool.setConfig({ setupError: undefined });
    equal((await run('configured')).key, 'new');
  },
};
