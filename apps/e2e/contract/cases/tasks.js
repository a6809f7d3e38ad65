import { equal, ok, rejects } from '../assert.js';
import { nextEvent, range, record } from '../trial.js';

export const tasks = {
  async 'a task settles with exactly what run() returns, sync or async'(t) {
    const { call } = t.start();
    const inputs = [null, undefined, 0, '', false, { nested: [1] }];
    equal(await Promise.all(inputs.map((input) => call('echo', input))), inputs);
    equal(await Promise.all(inputs.map((input) => call('echoLater', input))), inputs);
  },

  async 'a worker is built with its config, set up first, and reused'(t) {
    const { call, pool } = t.start({ config: { factor: 3 } });
    const { instance, ...seen } = await call('describe', null, { id: 'first' });
    const [workerId] = pool.getWorkerIds();
    const expected = { isSetUp: true, config: { factor: 3 }, taskId: 'first', attempt: 1, grants: {} };
    equal(seen, { ...expected, workerId, constructedAs: workerId });
    equal((await call('describe')).instance, instance);
  },

  async 'a task that throws fails once, and its worker goes on'(t) {
    const { call, scheduler } = t.start();
    const failures = record(scheduler, 'task.failed');
    await call('note');
    await rejects(call('failUntil', 2), Error, /^attempt 1$/);
    equal(await call('note'), 2);
    equal(
      failures.map(({ state, error }) => [state, error]),
      [['user_action', 'attempt 1']],
    );
    equal(scheduler.stats, { queued: 0, running: 0, done: 2, failed: 1 });
  },

  async 'a retry sees its attempt number'(t) {
    const { call, scheduler } = t.start();
    const retries = record(scheduler, 'task.retrying');
    equal(await call('failUntil', 3, { retryPolicy: { maxRetries: 2, backoffMs: 1 } }), 3);
    equal(retries.length, 2);
  },

  async 'RetryAfterError runs the task again without using a retry'(t) {
    const api = new t.fyflow.RateLimitGroup([{ limit: 100, windowMs: 1000 }]);
    const { call } = t.start({ groups: ['api'] }, { api });
    equal(await call('deferOnce', t.libraryUrl), 1);
    equal(await call('notes'), ['asked', 'asked']);
  },

  async 'progress and messages arrive in order, before the result'(t) {
    const { call, scheduler } = t.start();
    const seen = [];
    const listen = (type, pick) => scheduler.addEventListener(type, ({ detail }) => seen.push(pick(detail)));
    listen('task.progress', ({ taskId, progress, message, details }) => [taskId, progress, message, details]);
    listen('task.message', ({ taskId, name, data }) => [taskId, name, data]);
    listen('task.completed', ({ result }) => result);
    await call('report', null, { id: 'a' });
    equal(seen, [['a', 0.5, 'half', { rows: 3 }], ['a', 'row', [1, 2]], ['a', 1, undefined, undefined], 'reported']);
  },

  async 'messages that a task sends without pause all arrive, in order'(t) {
    const { call, scheduler } = t.start();
    const messages = record(scheduler, 'task.message');
    await call('chatter', 10_000);
    equal(
      messages.flatMap(({ data }) => [...data]),
      range(10_000),
    );
  },

  async 'what a task reports after its end is dropped, and its spawn fails'(t) {
    const { call, scheduler } = t.start();
    const reports = [record(scheduler, 'task.progress'), record(scheduler, 'task.message')];
    const lost = nextEvent(scheduler, 'task.spawn_failed');
    await call('reportLate');
    await call('openGate');
    equal((await lost).spawnConfig.id, 'late');
    equal(reports, [[], []]);
  },

  async 'a wait for descendants ends with the last spawned task'(t) {
    const { scheduler } = t.start({ maxThreads: 2 });
    const root = new t.fyflow.FyflowTask({ id: 'root', workerType: 'work', payload: { method: 'spawn', input: 20 } });
    scheduler.addTask(root);
    equal(await root.onCompleteDescendants(), 20);
    equal(scheduler.stats, { queued: 0, running: 0, done: 21, failed: 0 });
  },

  async 'tasks given during start-up overlap in one worker'(t) {
    const { call } = t.start({ maxConcurrentTasks: 8 });
    equal(await Promise.all([call('awaitGate', 'through'), call('openGate')]), ['through', undefined]);
  },

  async 'a group bounds running tasks across workers, and grants its units'(t) {
    const gpu = new t.fyflow.UnitGroup(['gpu0', 'gpu1']);
    const { call, begin, scheduler } = t.start({ maxThreads: 2, maxConcurrentTasks: 4, groups: ['gpu'] }, { gpu });
    await begin('first', 'hold');
    await begin('second', 'hold');
    const third = call('describe', null, { id: 'third' });
    equal(scheduler.explain('third').group, 'gpu');
    scheduler.cancel('second');
    equal((await third).grants, { gpu: ['gpu1'] });
  },

  async 'map yields every result in order across workers'(t) {
    const { scheduler } = t.start({ maxThreads: 2 });
    const payloads = range(3000).map((input) => ({ method: input % 500 ? 'echo' : 'echoLater', input }));
    let expected = 0;
    for await (const result of scheduler.map('work', payloads)) ok(result === expected++, `${result} is in its place`);
    equal(expected, 3000);
  },
};
