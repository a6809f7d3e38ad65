import { ConcurrentLimitGroup, FyflowTask, KeyedConcurrentLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance } from '../support/clock.ts';
import { inBothModes, record, rejection } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

const mistake = new Error('mistake');
const throwMistake = () => {
  throw mistake;
};

/** A group with room for one, written as a user would. */
function customGroup(overrides = {}) {
  const group = {
    running: 0,
    canRun: () => group.running < 1,
    onStart: () => void group.running++,
    onFinish: () => void group.running--,
    getMetrics: () => ({ limit: 1, running: group.running, available: 1 - group.running, utilization: group.running }),
    ...overrides,
  };
  return group;
}

/** Has one method of a group do something else first, on its first call only. */
function intercept(group, method, action) {
  const usual = group[method];
  group[method] = (...args) => {
    group[method] = usual;
    action();
    return usual(...args);
  };
}

inEveryMode('listeners', (mode) => {
  test('that throw are reported, and every task still settles', async () => {
    const { scheduler, pool, add, occupy, lineUp, stats } = await stage(mode);
    const reports = record(scheduler, 'scheduler.error');
    const types = ['running', 'completed', 'failed', 'user_action', 'retrying', 'cancelled'].map(
      (name) => `task.${name}`,
    );
    for (const type of [...types, 'scheduler.completed']) scheduler.addEventListener(type, throwMistake);
    pool.addEventListener('task.started', async () => throwMistake());
    const release = await occupy();
    const tasks = [add('a'), add('b', { retryPolicy: { maxRetries: 1 } }, { fails: 9 }), add('c')];
    await lineUp();
    scheduler.cancel('c');
    release();
    await scheduler.onIdle();
    expect(tasks.map(({ task }) => task.state)).toEqual(['done', 'user_action', 'cancelled']);
    expect(stats()).toEqual({ queued: 0, running: 0, done: 2, failed: 2 });
    expect(new Set(reports.map(({ source }) => source))).toEqual(
      new Set([...types, 'scheduler.completed', 'task.started']),
    );
    expect(new Set(reports.map(({ error }) => error))).toEqual(new Set([mistake]));
  });

  test.each(['task.running', 'task.completed', 'task.retrying', 'task.failed'])(
    'of %s may cancel everything and submit anew',
    async (type) => {
      const { scheduler, add, stats } = await stage(mode, { maxConcurrentTasks: 2 });
      const reports = record(scheduler, 'scheduler.error');
      let fresh: Promise<string>;
      const startOver = () => {
        scheduler.cancelAll();
        fresh = add('z');
      };
      scheduler.addEventListener(type, startOver, { once: true });
      const tasks = [...'abcdefghi'].map((name, n) => add(name, { retryPolicy: { maxRetries: 1 } }, { fails: n % 3 }));
      const outcomes = await Promise.allSettled(tasks);
      expect(await fresh).toBe('z');
      const failed = outcomes.filter(({ status }) => status === 'rejected').length;
      expect([stats(), reports]).toEqual([{ queued: 0, running: 0, done: 10 - failed, failed }, []]);
    },
  );
});

inBothModes('keyFrom', (mode) => {
  test('that throws refuses its task, or its whole batch, and holds nothing', async () => {
    const keyed = new KeyedConcurrentLimitGroup(1, { keyFrom: ({ id }) => (id === 'bad' ? throwMistake() : 'key') });
    const { scheduler, add, stats } = await stage(mode, { groups: ['keyed'] }, { keyed });
    expect(() => add('bad')).toThrow(/mistake/);
    await expect(scheduler.run('work', {}, { id: 'bad' })).rejects.toThrow(/mistake/);
    const batch = ['good', 'bad'].map((id) => new FyflowTask({ id, workerType: 'work', payload: {} }));
    expect(() => scheduler.addTasks(batch)).toThrow(/mistake/);
    await scheduler.addTask(batch[0], { createPromise: true });
    expect([stats(), keyed.getActiveKeys()]).toEqual([{ queued: 0, running: 0, done: 1, failed: 0 }, []]);
  });

  test('that submits and cancels in the middle of a batch loses no task and passes no limit', async () => {
    const keyFrom = ({ id }) => {
      if (id === 'second') {
        add('x');
        scheduler.cancel('x');
        add('y');
      }
      return 'key';
    };
    const keyed = new KeyedConcurrentLimitGroup(1, { keyFrom });
    const { scheduler, add, stats } = await stage(mode, { groups: ['keyed'], maxConcurrentTasks: 4 }, { keyed });
    const running = [];
    scheduler.addEventListener('task.running', () => running.push(scheduler.stats.running));
    scheduler.addTasks(['first', 'second'].map((id) => new FyflowTask({ id, workerType: 'work', payload: {} })));
    await scheduler.onIdle();
    expect([running, stats()]).toEqual([[1, 1, 1], { queued: 0, running: 0, done: 3, failed: 1 }]);
  });
});

inBothModes('a custom group', (mode) => {
  async function behind(custom) {
    const one = new ConcurrentLimitGroup(1);
    const staged = await stage(mode, { groups: ['one', 'custom'], maxConcurrentTasks: 4 }, { one, custom });
    return { ...staged, one, reports: record(staged.scheduler, 'scheduler.error') };
  }

  test.each(['canRun', 'onStart'])(
    'whose %s throws is reported; the other group is returned and the task runs later',
    async (method) => {
      const custom = customGroup();
      const { add, one, reports } = await behind(custom);
      const usual = custom[method];
      custom[method] = throwMistake;
      const held = add('a');
      await advance();
      expect([held.task.state, one.getMetrics().running, reports[0].error]).toEqual(['pending', 0, mistake]);
      custom[method] = usual;
      await advance(50);
      expect(await held).toBe('a');
    },
  );

  test('whose onFinish throws is reported, and the result and the other group are not lost', async () => {
    const { add, one, reports } = await behind(customGroup({ canRun: () => true, onFinish: throwMistake }));
    expect(await Promise.all([add('a'), add('b')])).toEqual(['a', 'b']);
    expect([one.getMetrics().running, reports[0].error]).toEqual([0, mistake]);
  });

  test.each(['canRun', 'onStart', 'onFinish'])(
    'whose %s cancels the task at hand and submits another',
    async (method) => {
      const custom = customGroup();
      const { scheduler, add, one, reports, stats } = await behind(custom);
      intercept(custom, method, () => {
        scheduler.cancel('a');
        add('c');
      });
      const [first, second] = [add('a'), add('b')];
      expect((await rejection(first)).name).toBe('CancelledError');
      expect(await second).toBe('b');
      await scheduler.onIdle();
      expect(stats()).toEqual({ queued: 0, running: 0, done: 2, failed: 1 });
      expect([one.getMetrics().running, custom.running, reports]).toEqual([0, 0, []]);
    },
  );
});
