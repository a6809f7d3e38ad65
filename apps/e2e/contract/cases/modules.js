import { equal, matches, rejects } from '../assert.js';
import { nextEvent } from '../trial.js';

export const modules = {
  async 'fn picks an export, and without it the default runs'(t) {
    const { scheduler, run } = t.startModule();
    equal(await Promise.all([run('echo', 1), scheduler.run('work', 2), scheduler.proxy('work').echo(3)]), [
      1,
      ['default', 2],
      3,
    ]);
  },

  async 'an unknown function fails its task, and the error lists the real ones'(t) {
    const { run } = t.startModule();
    for (const fn of ['ehco', 'setup', 'constructor', '__proto__'])
      await rejects(run(fn), TypeError, /^Unknown function ".+"\. Give one of these as fn: .*echo/);
    await rejects(t.start().scheduler.run('work', 1, { fn: 'echo' }), TypeError, /needs a pool of functions/);
  },

  async 'setup gets the config, and teardown runs'(t) {
    const { pool, run } = t.startModule({ config: { teardownError: 'not tidy' } });
    equal(await run('configured'), { teardownError: 'not tidy' });
    const failure = nextEvent(pool, 'worker.teardown.failed');
    await pool.shutdown();
    matches((await failure).error.message, /not tidy/);
  },

  async 'tasks of different functions share neither a run nor a batch'(t) {
    const shared = t.startModule();
    const key = { dedupeKey: 'same' };
    equal(await Promise.all([shared.run('echo', 1, key), shared.run('default', 2, key), shared.run('echo', 3, key)]), [
      1,
      ['default', 2],
      1,
    ]);
    const { run } = t.startModule({ batch: { maxSize: 10 } });
    equal(await Promise.all([run('double', 1), run('negate', 2), run('double', 3)]), [2, -2, 6]);
  },
};
