import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, ShutdownError, UnitGroup } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { inBothModes, latch, open, record, rejection, start } from '../support/harness.ts';
import { desk } from './desk.ts';

describe('ConcurrentLimitGroup.setLimit', () => {
  test('raising it starts waiters at once', async () => {
    const cpu = new ConcurrentLimitGroup(1);
    const times = desk({ cpu }).addMany(5, {}, 1000);
    await tick(300);
    cpu.setLimit(3);
    await tick(5000);
    expect(times()).toEqual([0, 300, 300, 1000, 1300]);
  });

  test('lowering it lets running tasks finish, and starts none until they are below it', async () => {
    const cpu = new ConcurrentLimitGroup(3);
    const { scheduler, addMany } = desk({ cpu });
    for (const ms of [100, 200, 300]) addMany(1, {}, ms);
    const times = addMany(2, {}, 100);
    await tick(50);
    cpu.setLimit(1);
    expect(cpu.getMetrics()).toMatchObject({ limit: 1, running: 3, available: 0 });
    await tick(1000);
    expect([times(), scheduler.stats.done]).toEqual([[300, 400], 5]);
  });

  test('0 holds everything, whatever it costs, until it is raised', async () => {
    const cpu = new ConcurrentLimitGroup(0);
    const { add, starts } = desk({ cpu });
    add('free', { cost: { cpu: 0 } });
    add('usual');
    add('costly', { cost: { cpu: 5 } });
    await tick(60_000);
    expect(starts).toEqual({});
    cpu.setLimit(6);
    await tick();
    expect(starts).toEqual({ free: [60_000], usual: [60_000], costly: [60_000] });
  });

  test.each(['before', 'during'])('a shutdown rejects what a limit of 0 holds, set %s it', async (when) => {
    const cpu = new ConcurrentLimitGroup(1);
    const { scheduler, add } = desk({ cpu });
    const [running, held] = [add('running', {}, 100), add('held')];
    await tick(10);
    if (when === 'before') cpu.setLimit(0);
    const closed = scheduler.shutdown();
    await tick(10);
    cpu.setLimit(0);
    await tick(100);
    await Promise.all([closed, running]);
    expect(await rejection(held)).toBeInstanceOf(ShutdownError);
  });

  test.each([-1, Number.NaN, '2', undefined])('%s is refused, and the limit stays', (limit) => {
    const cpu = new ConcurrentLimitGroup(1);
    expect(() => cpu.setLimit(limit)).toThrow(/limit/);
    expect(cpu.getMetrics().limit).toBe(1);
  });
});

describe('KeyedConcurrentLimitGroup', () => {
  test('limits each key apart, with limitFor for the exceptions', async () => {
    const limitFor = (key) => ({ wide: 3, shut: 0 })[key];
    const { addMany } = desk({ host: new KeyedConcurrentLimitGroup(2, { limitFor }) });
    const times = ['shut', 'usual', 'wide'].map((limitKey) => addMany(4, { limitKey }, 100));
    await tick(1000);
    expect(times.map((of) => of())).toEqual([[], [0, 0, 100, 100], [0, 0, 0, 100]]);
  });

  test('a task with several keys takes all or none, in any order, and a repeated key once', async () => {
    const disk = new KeyedConcurrentLimitGroup(1, { keyFrom: ({ id }) => id.split('>') });
    const { add, starts } = desk({ disk });
    add('a', {}, 300);
    add('a>b', {}, 100);
    add('b', {}, 100);
    add('b>a', {}, 100);
    add('c>c', {}, 100);
    await tick(1000);
    expect(starts).toEqual({ a: [0], b: [0], 'c>c': [0], 'a>b': [300], 'b>a': [400] });
    expect(disk.getActiveKeys()).toEqual([]);
  });

  test('a task with two keys is not starved by steady streams on each', async () => {
    const disk = new KeyedConcurrentLimitGroup(1, { keyFrom: ({ limitKey }) => [...limitKey] });
    const { add, addMany, starts } = desk({ disk });
    addMany(1, { limitKey: 'a' }, 5);
    addMany(1, { limitKey: 'b' }, 10);
    add('copy', { limitKey: 'ab' });
    for (const limitKey of 'ab') addMany(500, { limitKey }, 10);
    await tick(1000);
    expect(starts.copy).toHaveLength(1);
  });

  test.each([undefined, null, [], ['a', undefined]])('a keyFrom that gives %j refuses the task', (keys) => {
    const { add } = desk({ disk: new KeyedConcurrentLimitGroup(1, { keyFrom: () => keys }) });
    expect(() => add('a')).toThrow(/key.*"disk"/);
  });

  test('keys stay text: none is special, and no two run together', async () => {
    const keyed = (index) => new KeyedConcurrentLimitGroup(1, { keyFrom: ({ id }) => JSON.parse(id)[index] });
    const { add, starts } = desk({ first: keyed(0), second: keyed(1) });
    const pairs = [
      ['__proto__', 'constructor'],
      ...[...',|: \0'].flatMap((mark) => [
        [`a${mark}b`, `c${mark}`],
        [`a${mark}`, `b${mark}c`],
      ]),
    ];
    for (const pair of pairs) add(JSON.stringify(pair), {}, 100);
    await tick(50);
    expect(Object.values(starts)).toEqual(pairs.map(() => [0]));
  });

  test('keys behind one global limit take turns', async () => {
    const { addMany } = desk({ host: new KeyedConcurrentLimitGroup(2), all: new ConcurrentLimitGroup(1) });
    const times = [...'abc'].map((limitKey) => addMany(3, { limitKey }, 10));
    await tick(1000);
    expect(times.map((of) => of())).toEqual([
      [0, 30, 60],
      [10, 40, 70],
      [20, 50, 80],
    ]);
  });

  test('a limitFor that throws for one key is reported, holds up no other, and is asked again', async () => {
    const limitFor = (key) => {
      if (key === 'bad' && performance.now() < 75) throw new Error('no such tenant');
    };
    const { scheduler, add, starts } = desk({ host: new KeyedConcurrentLimitGroup(1, { limitFor }) });
    const reports = record(scheduler, 'scheduler.error');
    for (const limitKey of ['bad', 'good']) add(limitKey, { limitKey });
    await tick(1000);
    expect([starts, reports[0].error.message]).toEqual([{ good: [0], bad: [100] }, 'no such tenant']);
  });
});

describe('UnitGroup', () => {
  test('grants no unit twice, as many as the cost, and takes them back after a failure', async () => {
    const { scheduler, add } = desk({ gpu: new UnitGroup(['g0', 'g1', 'g2']) });
    const held = new Set();
    const seen = [];
    for (let n = 0; n < 60; n++) {
      add(`${n}`, { cost: { gpu: 1 + (n % 3) } }, async ({ grants: { gpu } }) => {
        seen[n] = gpu.filter((unit) => !held.has(unit) && held.add(unit)).length;
        await sleep(10 + (n % 7));
        for (const unit of gpu) held.delete(unit);
        if (n % 5 === 0) throw new Error('failed');
      });
    }
    await tick(5000);
    expect(seen).toEqual(Array.from({ length: 60 }, (_, n) => 1 + (n % 3)));
    expect(scheduler.getResourceMetrics().gpu).toEqual({ limit: 3, running: 0, available: 3, utilization: 0 });
  });

  test('a task that tampers with its grants or its cost takes no unit from the others', async () => {
    const { add } = desk({ gpu: new UnitGroup(['g0']) });
    add('meddler', {}, async (context) => {
      context.grants.gpu.pop();
      context.setCost('gpu', 0);
      await sleep(100);
    });
    const next = add('next', {}, ({ grants }) => [grants, performance.now()]);
    await tick(100);
    expect(await next).toEqual([{ gpu: ['g0'] }, 100]);
  });

  test.each([3, 0.5])('a cost of %d on two units is refused', (gpu) => {
    const { add } = desk({ gpu: new UnitGroup(['g0', 'g1']) });
    expect(() => add('a', { cost: { gpu } })).toThrow(/gpu/);
  });

  test.each([[[]], [['a', 'a']], ['gpu0']])('units %j are refused', (units) => {
    expect(() => new UnitGroup(units)).toThrow(/units/);
  });
});

inBothModes('grants', (mode) => {
  test('are filed under the name that the scheduler knows the group by', async () => {
    const groups = {
      gpu: new UnitGroup(['g0', 'g1'], 'another-id'),
      port: new UnitGroup(['80']),
      cpu: new ConcurrentLimitGroup(9),
    };
    const { scheduler } = start(
      async (hold, { grants }) => {
        await opened(hold);
        return grants;
      },
      { ...mode, maxThreads: 1, maxConcurrentTasks: 2, groups: ['gpu', 'cpu'] },
      groups,
    );
    const hold = latch();
    const outcomes = [scheduler.run('work', hold), scheduler.run('work', hold, { workerGroups: ['port'] })];
    scheduler.addEventListener('task.running', () => scheduler.stats.running === 2 && open(hold));
    expect(await Promise.all(outcomes)).toEqual([{ gpu: ['g0'] }, { gpu: ['g1'], port: ['80'] }]);
  });
});
