import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  ShutdownError,
  UnitGroup,
  WorkerManager,
} from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import {
  counter,
  fakeClock,
  inBothModes,
  record,
  rejection,
  schedulerOf,
  start,
  workerUrl,
} from '../support/harness.ts';

const SETUP_MS = 100;
const TEARDOWN_MS = 20;

/** Inline pools on a fake clock, whose workers log when they are built and when their teardown has ended. */
function models(optionsByPool, groups: object = { gpu: new UnitGroup(['g0']) }) {
  if (!vi.isFakeTimers()) fakeClock();
  const log = [];
  const note = (what) => log.push(`${performance.now()} ${what}`);
  class Model {
    constructor({ name, isBroken }) {
      Object.assign(this, { name, isBroken });
      note(`+${name}`);
    }
    async setup() {
      await sleep(SETUP_MS);
      if (this.isBroken) throw new Error('no weights');
    }
    async run(ms) {
      await sleep(ms);
      return performance.now();
    }
    async teardown() {
      await sleep(TEARDOWN_MS);
      note(`-${this.name}`);
    }
  }
  const pools = {};
  for (const [name, { isBroken, ...options }] of Object.entries(optionsByPool)) {
    pools[name] = new WorkerManager(Model, {
      maxThreads: 1,
      residentGroups: { gpu: 1 },
      config: { name, isBroken },
      ...options,
    });
  }
  const scheduler = schedulerOf(pools, groups);
  /** Returns the list of the times at which these tasks have ended. */
  function submit(pool, count = 1, ms = 10, options = {}) {
    const ends = [];
    for (let n = 0; n < count; n++)
      scheduler.run(pool, ms, options).then(
        (time) => ends.push(time),
        () => {},
      );
    return ends;
  }
  return { scheduler, pools, log, submit, loads: () => log.map((line) => line.split('+')[1] ?? '').join('') };
}

describe('residentGroups', () => {
  test('are held from before the build until after the teardown, and an idle worker stays by default', async () => {
    const { scheduler, log, submit } = models({ a: {} });
    const held = () => scheduler.getResourceMetrics().gpu.running;
    await tick(1000);
    expect(held()).toBe(0);
    submit('a');
    await tick();
    expect(held()).toBe(1);
    await tick(60_000);
    scheduler.shutdown();
    await tick(TEARDOWN_MS - 1);
    expect(held()).toBe(1);
    await tick(1);
    expect([held(), log]).toEqual([0, ['1000 +a', '61020 -a']]);
  });

  test('are returned at an idleTimeout that is given', async () => {
    const { scheduler, log, submit } = models({ a: { idleTimeout: 500 } });
    submit('a');
    await tick(1000);
    expect([log, scheduler.getResourceMetrics().gpu.running]).toEqual([['0 +a', '630 -a'], 0]);
  });

  test('bound the number of workers, and are taken together or not at all', async () => {
    const groups = { gpu: new UnitGroup(['g0', 'g1', 'g2', 'g3']), memory: new ConcurrentLimitGroup(25) };
    const { loads, submit } = models({ a: { maxThreads: 4, residentGroups: { gpu: 1, memory: 10 } } }, groups);
    submit('a', 100);
    await tick(200);
    expect([loads(), groups.gpu.getMetrics().running, groups.memory.getMetrics().running]).toEqual(['aa', 2, 20]);
    groups.memory.setLimit(30);
    await tick();
    expect(loads()).toBe('aaa');
  });

  test.each([0, 1])('an idle holder yields to a pool with no worker (minThreads: %d)', async (minThreads) => {
    const { log, submit } = models({ a: { minThreads }, b: {} });
    submit('a');
    await tick(1000);
    const ends = submit('b');
    await tick(130);
    expect([log, ends]).toEqual([['0 +a', '1020 -a', '1020 +b'], [1130]]);
  });

  test('a holder that minThreads started, and that never had a task, starves nobody', async () => {
    const { submit } = models({ a: { minThreads: 1 }, b: {} });
    await tick(1000);
    const ends = submit('b');
    await tick(1000);
    expect(ends).toHaveLength(1);
  });

  test('two idle pools with minThreads do not take turns at loading', async () => {
    const { loads } = models({ a: { minThreads: 1 }, b: { minThreads: 1 } });
    await tick(200_000);
    expect(loads()).toBe('a');
  });

  test('a busy holder yields after residentTurnMs, once its running task has ended', async () => {
    const { log, submit } = models({ a: { residentTurnMs: 1000 }, b: {} });
    const ends = submit('a', 10, 300);
    submit('b');
    await tick(10_000);
    expect(log.slice(0, 3)).toEqual(['0 +a', '1320 -a', '1320 +b']);
    expect(ends).toHaveLength(10);
  });

  test('a holder keeps its place between the tasks of a caller that awaits each', async () => {
    const { scheduler, loads, submit } = models({ a: {}, b: {} });
    const caller = (async () => {
      for (let n = 0; n < 20; n++) await scheduler.run('a', 10).then(() => sleep(1));
    })();
    submit('b');
    await tick(5000);
    await caller;
    expect(loads()).toBe('ab');
  });

  test('every turn runs a task, however short, and three pools go round', async () => {
    const options = { residentTurnMs: 0 };
    const { scheduler, loads, submit } = models({ a: options, b: options, c: options });
    for (const pool of 'abc') submit(pool, 3);
    await tick(10_000);
    expect([loads(), scheduler.stats.done]).toEqual(['abcabcabc', 9]);
  });

  test('a pool that needs both units is not starved by two that need one each', async () => {
    const small = { residentTurnMs: 500, maxThreads: 2 };
    const { submit } = models(
      { a: small, b: small, large: { residentGroups: { gpu: 2 } } },
      { gpu: new UnitGroup(['g0', 'g1']) },
    );
    for (const pool of 'ab') submit(pool, 1000);
    await tick(300);
    const ends = submit('large');
    await tick(2500);
    expect(ends).toHaveLength(1);
  });

  test('two busy pools settle on one unit each, and reload no more', async () => {
    const options = { residentTurnMs: 200, maxThreads: 2 };
    const { loads, submit } = models({ a: options, b: options }, { gpu: new UnitGroup(['g0', 'g1']) });
    submit('a', 1000);
    await tick(150);
    submit('b', 1000);
    await tick(5000);
    expect(loads()).toBe('aab');
  });

  test('only the holder that is in the way yields', async () => {
    const groups = { gpu: new UnitGroup(['g0', 'g1']), memory: new ConcurrentLimitGroup(10) };
    const needing = (memory) => ({ residentGroups: { gpu: 1, memory } });
    const { log, submit } = models({ small: needing(1), large: needing(8), next: needing(8) }, groups);
    submit('small');
    submit('large', 1, 50);
    await tick(1000);
    const ends = submit('next');
    await tick(1000);
    expect([log.slice(2), ends]).toEqual([['1020 -large', '1020 +next'], [1130]]);
  });

  test.each(['paused', 'cancelled', 'delayed', 'held by a group'])(
    'no holder yields to a pool whose work is %s',
    async (why) => {
      const groups = { gpu: new UnitGroup(['g0']), shut: new ConcurrentLimitGroup(0) };
      const { scheduler, log, submit } = models({ a: { residentTurnMs: 500 }, b: {} }, groups);
      submit('a', 100);
      await tick(150);
      submit('b', 1, 10, {
        id: 'b',
        delayMs: why === 'delayed' ? 60_000 : 0,
        workerGroups: why === 'held by a group' ? ['shut'] : [],
      });
      await tick(10);
      if (why === 'paused') scheduler.pause('b');
      if (why === 'cancelled') scheduler.cancel('b');
      await tick(10_000);
      expect(log).toEqual(['0 +a']);
    },
  );

  test('a pool whose setup() fails returns them, and the other pool finishes', async () => {
    const { pools, submit } = models({ broken: { isBroken: true }, sound: {} });
    record(pools.broken, 'worker.restart_limit_exceeded');
    submit('broken');
    const ends = submit('sound', 5);
    await tick(5000);
    expect(ends).toHaveLength(5);
  });

  test('a drain gives each pool its turn', async () => {
    const { scheduler, submit } = models({ a: {}, b: {} });
    for (const pool of 'ab') submit(pool, 3);
    const closed = scheduler.shutdown();
    await tick(1000);
    await closed;
    expect([scheduler.stats.done, scheduler.getResourceStats().gpu]).toEqual([
      6,
      { totalAcquired: 2, totalReleased: 2 },
    ]);
  });

  test('a drain rejects the tasks of a pool whose resident group has a limit of 0', async () => {
    const { scheduler } = models({ a: {} }, { gpu: new ConcurrentLimitGroup(0) });
    const error = rejection(scheduler.run('a', 10));
    await tick(10);
    await Promise.all([scheduler.shutdown(), tick(10)]);
    expect(await error).toBeInstanceOf(ShutdownError);
  });

  test("an idle holder yields to another scheduler's pool", async () => {
    const groups = { gpu: new UnitGroup(['g0']) };
    const [first, second] = [models({ a: {} }, groups), models({ b: {} }, groups)];
    first.submit('a');
    await tick(1000);
    const ends = second.submit('b');
    await tick(60_000);
    expect(ends).toHaveLength(1);
  });

  test('mistakes are refused, naming the group', async () => {
    expect(() => models({ a: { residentGroups: { typo: 1 } } })).toThrow(/typo/);
    expect(() => models({ a: { residentGroups: { gpu: 2 } } })).toThrow(/gpu/);
    expect(() => models({ a: {} }, { gpu: new KeyedConcurrentLimitGroup(1) })).toThrow(/gpu/);
    expect(() => models({ a: { groups: ['gpu'] } })).toThrow(/gpu/);
    expect(() => models({ b: { residentGroups: {}, groups: ['gpu'] }, a: {} })).toThrow(/gpu/);
    await expect(models({ a: {} }).scheduler.run('a', 0, { workerGroups: ['gpu'] })).rejects.toThrow(/gpu/);
  });
});

inBothModes('residentGroups', (mode) => {
  const Resident = class {
    constructor({ holders }, context) {
      Object.assign(this, { holders, context });
    }
    setup() {
      this.inSetup = { ...this.context.grants, holders: bump(this.holders) };
    }
    run(isFatal, { grants, terminateWithError }) {
      if (isFatal) terminateWithError(new Error('lost the device'));
      return [this.inSetup, grants];
    }
    teardown() {
      Atomics.sub(this.holders, 0, 1);
    }
  };
  const options = () => ({ ...mode, residentGroups: { gpu: 1 }, residentTurnMs: 0, config: { holders: counter() } });

  test('setup() reads its grants, and a task reads them beside its own', async () => {
    const { scheduler } = start(Resident, options(), { gpu: new UnitGroup(['g0']), port: new UnitGroup(['80']) });
    expect(await scheduler.run('work', false, { workerGroups: ['port'] })).toEqual([
      { gpu: ['g0'], holders: 1 },
      { gpu: ['g0'], port: ['80'] },
    ]);
  });

  test('a unit changes hands only after the teardown, also of a worker that ends itself', async () => {
    const shared = options();
    const pool = () => new WorkerManager(workerUrl(Resident), shared);
    const scheduler = schedulerOf({ a: pool(), b: pool() }, { gpu: new UnitGroup(['g0']) });
    const fatal = rejection(scheduler.run('a', true));
    const results = await Promise.all([...'bab'].map((name) => scheduler.run(name, false)));
    expect(results.map(([{ holders }]) => holders)).toEqual([1, 1, 1]);
    expect((await fatal).name).toBe('WorkerTerminationError');
  });
});

describe('residentGroups, when a worker is replaced', () => {
  test('maxTasksPerWorker never has two workers on one unit', async () => {
    const { log, submit } = models({ a: { maxThreads: 2, maxTasksPerWorker: 1 } });
    submit('a', 2);
    await tick(1000);
    expect(log).toEqual(['0 +a', '130 -a', '130 +a', '260 -a']);
  });

  test('a run that was abandoned keeps the unit from the next pool until it ends', async () => {
    const { submit, log } = models({ a: { residentTurnMs: 0, timeoutMs: 10, cancelGraceMs: 10 }, b: {} });
    submit('a', 1, 20_000);
    const ends = submit('b');
    await tick(SETUP_MS + 19_999);
    expect(log.join()).not.toContain('+b');
    await tick(1000);
    expect(ends).toHaveLength(1);
  });

  test('ready() takes the unit from an idle holder', async () => {
    const { pools, submit } = models({ a: {}, b: {} });
    submit('a');
    await tick(1000);
    const onReady = vi.fn();
    pools.b.ready().then(onReady, () => {});
    await tick(60_000);
    expect(onReady).toHaveBeenCalled();
  });
});
