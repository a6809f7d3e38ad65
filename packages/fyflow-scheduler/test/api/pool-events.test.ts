import { expect, test } from 'vitest';
import { sleep } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, record, start } from '../support/harness.ts';
import { add, obedient, sequence } from './support.ts';

const LIFECYCLE = [
  'worker.initialization.started',
  'worker.setup.started',
  'worker.setup.completed',
  'worker.initialization.completed',
  'worker.teardown.started',
  'worker.teardown.completed',
];
const MISHAPS = ['worker.initialization.failed', 'worker.teardown.failed', 'worker.failed'];

const Hooked = class {
  constructor({ failIn, holds }) {
    this.step = async (name) => {
      if (name === failIn) throw new Error(`${name} broke`);
      if (holds) await opened(holds[name]);
    };
    if (failIn === 'constructor') throw new Error('constructor broke');
  }
  setup() {
    return this.step('setup');
  }
  teardown() {
    return this.step('teardown');
  }
  run() {}
};

inBothModes('pool events', (mode) => {
  const common = {
    workerId: expect.any(String),
    workerType: mode.inline ? 'inline' : 'thread',
    timestamp: expect.closeTo(Date.now(), -6),
  };

  test('a task that works emits task.started and task.completed', async () => {
    const { pool, scheduler } = start(obedient, mode);
    const [started, completed] = [record(pool, 'task.started'), record(pool, 'task.completed')];
    await add(scheduler, 'a', { value: 5 });
    const expected = { ...common, workerId: pool.getWorkerIds()[0], taskId: 'a' };
    expect(started).toStrictEqual([expected]);
    expect(completed).toStrictEqual([{ ...expected, result: 5, executionTime: expect.any(Number) }]);
  });

  test('a task that throws emits task.failed with the error', async () => {
    const { pool, scheduler } = start(obedient, mode);
    const failed = record(pool, 'task.failed');
    await add(scheduler, 'a', { fail: 'no' }, { optional: true });
    expect(failed).toEqual([
      { ...common, taskId: 'a', error: new RangeError('no'), executionTime: expect.any(Number) },
    ]);
  });

  test('progress and spawns are emitted on the pool too', async () => {
    const { pool, scheduler } = start((isParent, context) => {
      if (!isParent) return;
      context.sendProgress(0.25, 'begun', [1]);
      context.spawnTask({ id: 'child', workerType: 'work', payload: false });
    }, mode);
    const [progress, spawns] = [record(pool, 'task.progress'), record(pool, 'task.spawn_request')];
    await add(scheduler, 'a', true);
    expect(progress).toEqual([{ ...common, taskId: 'a', progress: 0.25, message: 'begun', details: [1] }]);
    expect(spawns).toEqual([
      { ...common, taskId: 'a', spawnConfig: { id: 'child', workerType: 'work', payload: false } },
    ]);
  });

  test("a worker's life emits six events in order, and those that complete a step say how long it took", async () => {
    const holds = { setup: latch(), teardown: latch() };
    const { pool, scheduler } = start(Hooked, { ...mode, config: { holds } });
    for (const [step, hold] of Object.entries(holds)) {
      pool.addEventListener(`worker.${step}.started`, () => sleep(15).then(() => open(hold)));
    }
    const order = sequence(pool, [...LIFECYCLE, ...MISHAPS]);
    const details = LIFECYCLE.map((type) => record(pool, type));
    await add(scheduler, 'a');
    const expected = { ...common, workerId: pool.getWorkerIds()[0] };
    await scheduler.shutdown();
    expect(order).toEqual(LIFECYCLE);
    const timed = { ...expected, duration: expect.toSatisfy((ms) => ms >= 10) };
    expect(details).toEqual(LIFECYCLE.map((type) => [type.endsWith('completed') ? timed : expected]));
  });

  test('a worker with no hooks emits the same six, also when it idles out', async () => {
    const { pool, scheduler } = start(obedient, { ...mode, idleTimeout: 1 });
    const order = sequence(pool, [...LIFECYCLE, ...MISHAPS]);
    await Promise.all([add(scheduler, 'a'), nextEvent(pool, 'worker.teardown.completed')]);
    expect(order).toEqual(LIFECYCLE);
  });

  test.each(['constructor', 'setup'])('a throw from %s emits worker.initialization.failed', async (failIn) => {
    const { pool, scheduler } = start(Hooked, { ...mode, config: { failIn }, requeueFailedTasks: false });
    const others = sequence(pool, ['worker.setup.completed', 'worker.initialization.completed', 'worker.failed']);
    const failure = nextEvent(pool, 'worker.initialization.failed');
    await expect(add(scheduler, 'a')).rejects.toThrow(`${failIn} broke`);
    expect(await failure).toEqual({ ...common, error: new Error(`${failIn} broke`) });
    expect(others).toEqual([]);
  });

  test('a throw from teardown emits worker.teardown.failed in place of completed', async () => {
    const { pool, scheduler } = start(Hooked, { ...mode, config: { failIn: 'teardown' } });
    const [failed, completed] = [record(pool, 'worker.teardown.failed'), record(pool, 'worker.teardown.completed')];
    await add(scheduler, 'a');
    await scheduler.shutdown();
    expect(failed).toEqual([{ ...common, error: new Error('teardown broke') }]);
    expect(completed).toEqual([]);
  });
});
