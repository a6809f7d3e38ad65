import { ConcurrentLimitGroup, KeyedRateLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { counter, inBothModes, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, task } from './support.ts';

const Numbering = class {
  run() {
    this.next ??= 0;
    return this.next++;
  }
};

test('run never starts inside the call that submitted it, even on a warm inline worker', async () => {
  const { scheduler } = start(obedient, { inline: true, maxThreads: 1, maxConcurrentTasks: 8 });
  await add(scheduler, 'warm');
  const began = counter();
  scheduler.addTask(task('a', { began }));
  scheduler.addTasks([task('b', { began })]);
  const rest = [scheduler.run('work', { began }), scheduler.map('work', [{ began }]).next()];
  expect(began[0]).toBe(0);
  await Promise.all(rest);
  expect(began[0]).toBe(4);
});

inBothModes('start order on one worker', (mode) => {
  test.each([
    ['alone', {}],
    ['eight at a time', { maxConcurrentTasks: 8 }],
    ['behind a group', { maxConcurrentTasks: 8, groups: ['three'] }],
  ])('is submission order, %s, across addTask, addTasks and run', async (_, options) => {
    const { scheduler } = start(
      Numbering,
      { ...mode, maxThreads: 1, ...options },
      { three: new ConcurrentLimitGroup(3) },
    );
    const promises = range(200).flatMap((n) => [
      add(scheduler, `a${n}`),
      scheduler.run('work', {}),
      ...scheduler.addTasks([task(`b${n}`), task(`c${n}`)], { createPromise: true }),
    ]);
    expect(await Promise.all(promises)).toEqual(range(800));
  });

  test('gives keys turns, each in its own submission order', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 100, windowMs: 1000 }]);
    const { scheduler } = start(Numbering, { ...mode, maxThreads: 1, groups: ['api'] }, { api });
    const ids = ['a1', 'a2', 'a3', 'b1', 'b2', 'c1'];
    const places = await Promise.all(ids.map((id) => add(scheduler, id, {}, { limitKey: id[0] })));
    expect(range(6).map((place) => ids[places.indexOf(place)])).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
  });
});
