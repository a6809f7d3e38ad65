import { ConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { tick } from '../support/clock.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

describe.each([
  { kind: 'RateLimitGroup', Group: RateLimitGroup, key: undefined },
  { kind: 'KeyedRateLimitGroup, for one key', Group: KeyedRateLimitGroup, key: 'k' },
  { kind: 'KeyedRateLimitGroup, for all keys', Group: KeyedRateLimitGroup, key: undefined },
])('$kind', ({ Group, key }) => {
  function limited(windows, options?) {
    const rate = new Group(windows, options);
    const { addMany } = desk({ rate });
    return { rate, submit: (count, ms?) => addMany(count, { limitKey: 'k' }, ms) };
  }

  test.each([
    [undefined, 300, [0, 1000, 2000]],
    [undefined, 1500, [0, 1500, 3000]],
    ['run', 1500, [0, 1500, 3000]],
    ['start', 1500, [0, 1000, 2000]],
    ['finish', 300, [0, 1300, 2600]],
    ['finish', 1500, [0, 2500, 5000]],
  ])('with hold %s, runs of %d ms start at %j', async (hold, ms, expected) => {
    const times = limited(perSecond(1), { hold }).submit(3, ms);
    await tick(10_000);
    expect(times()).toEqual(expected);
  });

  test('minSpacingMs spreads the starts within a window, and saves up nothing', async () => {
    const { submit } = limited(perSecond(3), { minSpacingMs: 100 });
    const first = submit(5);
    await tick(10_000);
    const second = submit(2);
    await tick(1000);
    expect([...first(), ...second()]).toEqual([0, 100, 200, 1000, 1100, 10_000, 10_100]);
  });

  test('raising the limit starts waiters at once, less what has been spent', async () => {
    const { rate, submit } = limited(perSecond(2));
    const times = submit(7);
    await tick(400);
    rate.setWindows(perSecond(4), key);
    await tick(5000);
    expect(times()).toEqual([0, 0, 400, 400, 1000, 1000, 1400]);
  });

  test('lowering it keeps the history', async () => {
    const { rate, submit } = limited(perSecond(4));
    submit(2);
    await tick(400);
    submit(1);
    await tick(100);
    rate.setWindows(perSecond(1), key);
    const times = submit(2);
    await tick(5000);
    expect(times()).toEqual([1400, 2400]);
  });

  test.each([
    [3000, 3000],
    [600, 600],
    [200, 500],
  ])('a window changed to %d ms moves the next start to %d', async (windowMs, expected) => {
    const { rate, submit } = limited(perSecond(1));
    const times = submit(2);
    await tick(500);
    rate.setWindows([{ limit: 1, windowMs }], key);
    await tick(5000);
    expect(times()).toEqual([0, expected]);
  });

  test('a window that is added counts what was spent, and one of 0 holds everything', async () => {
    const { rate, submit } = limited(perSecond(2));
    const times = submit(4);
    await tick(500);
    rate.setWindows(perSecond(0), key);
    await tick(1000);
    rate.setWindows([...perSecond(2), { limit: 3, windowMs: 5000 }], key);
    await tick(10_000);
    expect(times()).toEqual([0, 0, 1500, 5000]);
  });

  test('a pause holds starts for exactly that long, and a shorter one does not cut it', async () => {
    const { rate, submit } = limited(perSecond(10));
    rate.pause(5000, key);
    const times = submit(2);
    await tick(100);
    rate.pause(10, key);
    await tick(10_000);
    expect(times()).toEqual([5000, 5000]);
  });

  test('a pause outlasts a window that was about to open, and a change of windows', async () => {
    const { rate, submit } = limited(perSecond(1));
    const times = submit(2);
    await tick(999);
    rate.pause(501, key);
    rate.setWindows(perSecond(100), key);
    await tick(5000);
    expect(times()).toEqual([0, 1500]);
  });

  test('mistakes are refused by name, and change nothing', async () => {
    expect(() => new Group(perSecond(1), { hold: 'end' })).toThrow(/hold.*end/);
    expect(() => new Group(perSecond(1), { minSpacingMs: -1 })).toThrow(/minSpacingMs.*-1/);
    const { rate, submit } = limited(perSecond(1));
    expect(() => rate.setWindows([], key)).toThrow(/windows/);
    expect(() => rate.setWindows([{ limit: 5, windowMs: 0 }], key)).toThrow(/windowMs/);
    expect(() => rate.pause(Number.NaN, key)).toThrow(/NaN/);
    const times = submit(2);
    await tick(5000);
    expect(times()).toEqual([0, 1000]);
  });
});

describe('the keys of a rate group', () => {
  test("one key's windows and pause leave the others alone", async () => {
    const rate = new KeyedRateLimitGroup(perSecond(2));
    const { addMany } = desk({ rate });
    rate.setWindows(perSecond(1), 'slow');
    rate.pause(300, 'paused');
    const times = ['slow', 'paused', 'usual'].map((limitKey) => addMany(3, { limitKey }));
    await tick(5000);
    expect(times.map((of) => of())).toEqual([
      [0, 1000, 2000],
      [300, 300, 1300],
      [0, 0, 1000],
    ]);
  });

  test("a key's own windows outlast its idleness and a change to the group's", async () => {
    const rate = new KeyedRateLimitGroup(perSecond(2));
    const { addMany } = desk({ rate });
    rate.setWindows(perSecond(1), 'slow');
    addMany(1, { limitKey: 'slow' });
    await tick(10_000);
    expect(rate.getActiveKeys()).toEqual([]);
    rate.setWindows(perSecond(9));
    const times = addMany(2, { limitKey: 'slow' });
    await tick(5000);
    expect(times()).toEqual([10_000, 11_000]);
  });

  test('windowsFor is read when a key becomes active, and not while it stays so', async () => {
    const limits = { paid: 3 };
    const rate = new KeyedRateLimitGroup(perSecond(1), { windowsFor: (key) => limits[key] && perSecond(limits[key]) });
    const { addMany } = desk({ rate });
    const [paid, free] = [addMany(6, { limitKey: 'paid' }), addMany(2, { limitKey: 'free' })];
    await tick(500);
    limits.paid = 2;
    await tick(9500);
    const later = addMany(3, { limitKey: 'paid' });
    await tick(5000);
    expect([paid(), free()]).toEqual([
      [0, 0, 0, 1000, 1000, 1000],
      [0, 1000],
    ]);
    expect(later()).toEqual([10_000, 10_000, 11_000]);
  });

  test.each([
    ['spent quota', {}, () => {}, 1000],
    ['spacing', { minSpacingMs: 4000 }, () => {}, 4000],
    ['pause', {}, (rate) => rate.pause(8000, 'k'), 8000],
    ['own long window', {}, (rate) => rate.setWindows([{ limit: 1, windowMs: 9000 }], 'k'), 9000],
  ])("a key's %s is not forgotten when idle keys are swept", async (_, options, change, opensAt) => {
    const rate = new KeyedRateLimitGroup(perSecond(1), { idleKeyTtlMs: 10, ...options });
    const { addMany } = desk({ rate });
    addMany(1, { limitKey: 'k' });
    await tick();
    change(rate);
    await tick(opensAt - 1);
    rate.getActiveKeys();
    const times = addMany(1, { limitKey: 'k' });
    await tick(10);
    expect(times()).toEqual([opensAt]);
  });

  test('a key that waits out its window keeps no shared group idle', async () => {
    const rate = new KeyedRateLimitGroup([{ limit: 1, windowMs: 60_000 }]);
    const { addMany } = desk({ all: new ConcurrentLimitGroup(1), rate });
    const slow = addMany(2, { limitKey: 'slow' }, 10);
    const others = Array.from({ length: 200 }, (_, n) => addMany(1, { limitKey: `${n}` }, 10));
    await tick(70_000);
    expect(others.flatMap((of) => of())).toEqual(others.map((_, n) => 10 + 10 * n));
    expect(slow()).toEqual([0, 60_000]);
  });
});
