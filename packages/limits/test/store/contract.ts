// What every backend has to do, on a clock that the test moves.
import { describe, expect, test } from 'vitest';
import type { Outcome } from './memory-backend.ts';

export type Apply = (request, now: number) => Outcome | Promise<Outcome>;

export const START = 1_700_000_000_000;
const LEASE_MS = 15_000;

const slots = (limit: number) => ({ windows: [{ limit, windowMs: 0 }] });
const rate = (limit: number, windowMs = 1000) => ({ windows: [{ limit, windowMs }] });

export function backendContract(name: string, create: () => Apply | Promise<Apply>) {
  /** Processes that each use one limit. `ask` and `tell` take a report, and return what came of it. */
  async function stage(rules) {
    const apply = await create();
    const clock = { ms: 0 };
    const processOf = (sender: string) => {
      let serial = 0;
      async function send(buckets, asks = [], rest = {}) {
        const limits = [{ name: 'limit', member: 1 }];
        const reports = buckets.map((each) => ({ limit: 0, key: '', claim: 0, ...rules, ...each }));
        const terms = { sender, serial: ++serial, acknowledged: 0, keepMs: 100_000, leaseMs: LEASE_MS, graceMs: 250 };
        const request = { ...terms, limits, pauses: [], buckets: reports, asks, ...rest };
        const { reply, news } = await apply(request, START + clock.ms);
        const { granted = [], refusals = [], spare = [] } = reply as any;
        const called = news.flatMap(({ to }) => to ?? []);
        return { outcome: reply.outcome, granted: granted[0], spare: spare[0], called, news, ...refusals[0] };
      }
      return {
        send,
        tell: (report = {}) => send([report]),
        spend: (ageMs: number, cost: number) => send([{ spent: [serial + 1, ageMs, cost] }]),
        ask: (count: number, { cost = 1, isStarved = undefined, ...report } = {} as any) =>
          send([report], [{ buckets: [0], costs: [cost], count, isStarved }]),
        pause: (key: string, ms?: number) => send([], [], { pauses: [{ limit: 0, key, ms, serial: serial + 1 }] }),
      };
    };
    return { clock, a: processOf('a'), b: processOf('b'), c: processOf('c') };
  }

  describe(`${name}, as a backend`, () => {
    test('grants what is free, and calls a waiter once there is room', async () => {
      const { a, b } = await stage(slots(3));
      expect(await a.ask(2)).toMatchObject({ granted: 2 });
      expect(await b.ask(2)).toMatchObject({ granted: 1, isHolding: false, retryMs: LEASE_MS, called: ['a'] });
      expect(await a.tell({ claim: 2 })).toMatchObject({ called: [] });
      expect(await a.tell({ claim: 1 })).toMatchObject({ called: ['b'] });
      expect(await b.ask(1, { claim: 1 })).toMatchObject({ granted: 1 });
    });

    test('counts what was spent in each window, up to its very end', async () => {
      const windows = [rate(2).windows[0], rate(3, 10_000).windows[0]];
      const { a, b, clock } = await stage({ windows });
      await a.spend(400, 2);
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: 600 });
      clock.ms = 599;
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: 1 });
      clock.ms = 600;
      expect(await b.ask(2)).toMatchObject({ granted: 1, waitMs: 9000 });
    });

    test('judges by the limits of whoever asks, and keeps the log for the longest window', async () => {
      const { a, b, clock } = await stage(rate(1));
      await a.tell({ ...rate(5, 60_000), spent: [1, 0, 4] });
      clock.ms = 5000;
      expect(await b.ask(1)).toMatchObject({ granted: 1 });
      await b.tell();
      expect(await a.ask(3, rate(5, 60_000))).toMatchObject({ granted: 1, waitMs: 55_000 });
    });

    test('gives the slots of a silent process to others when its lease ends', async () => {
      const { a, b, clock } = await stage(slots(1));
      await a.ask(1);
      clock.ms = LEASE_MS - 1;
      expect(await b.ask(1)).toMatchObject({ granted: 0, retryMs: 1 });
      clock.ms = LEASE_MS;
      expect(await b.ask(1)).toMatchObject({ granted: 1 });
    });

    test('counts the grant of a silent process as spent at the end of its lease', async () => {
      const { a, b, clock } = await stage(rate(1));
      await a.ask(1);
      clock.ms = LEASE_MS + 100;
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: 900 });
    });

    test('counts spending once, however often and late it is told', async () => {
      const { a, b } = await stage(rate(5));
      await a.tell({ spent: [1, 0, 2] });
      await a.tell({ spent: [1, 0, 2, 2, 0, 1] });
      expect(await a.send([{ claim: 5 }], [], { serial: 1 })).toMatchObject({ outcome: 'late' });
      expect(await b.ask(5)).toMatchObject({ granted: 2 });
    });

    test('takes a refund from what was spent, and from nothing older', async () => {
      const { a, b } = await stage(rate(10));
      await b.spend(500, 6);
      await a.spend(0, 4);
      await a.tell({ refunds: [START - 2, 5] });
      expect(await b.ask(10)).toMatchObject({ granted: 4 });
    });

    test('spaces starts from when the last one really came', async () => {
      const { a, b, clock } = await stage({ ...rate(100), spacingMs: 50 });
      expect(await a.ask(5)).toMatchObject({ granted: 1 });
      clock.ms = 200;
      expect(await b.ask(1)).toMatchObject({ granted: 0 });
      await a.tell({ startedMsAgo: 10 });
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: 40 });
    });

    test('grants all of the buckets of a task or none', async () => {
      const { a, b } = await stage(slots(1));
      await a.ask(1, { key: 'y' });
      const both = [{ buckets: [0, 1], costs: [1, 1], count: 1 }];
      expect(await b.send([{ key: 'x' }, { key: 'y' }], both)).toMatchObject({ granted: 0, bucket: 1 });
      expect(await a.ask(1, { key: 'x' })).toMatchObject({ granted: 1 });
    });

    test('leaves room to whoever has been served less, until that fails to come', async () => {
      const { a, b, clock } = await stage(slots(2));
      await a.ask(2);
      await b.ask(2);
      expect(await a.ask(2)).toMatchObject({ granted: 0, called: ['b'] });
      clock.ms = 250;
      expect(await a.ask(2)).toMatchObject({ granted: 2 });
    });

    test('leaves a process with a backlog the rest of a window, until that is withdrawn or a lease is over', async () => {
      for (const isWithdrawn of [true, false]) {
        const { a, b, clock } = await stage(rate(20, 60_000));
        await b.ask(2, { backlog: 30 });
        expect(await a.ask(20)).toMatchObject({ granted: 11 });
        if (isWithdrawn) expect(await b.tell({ claim: 2 })).toMatchObject({ called: ['a'] });
        else {
          clock.ms = LEASE_MS - 1;
          expect(await a.ask(20, { claim: 11 })).toMatchObject({ granted: 0 });
          clock.ms = LEASE_MS;
        }
        expect(await a.ask(20, { claim: 11 })).toMatchObject({ granted: 7 });
      }
    });

    test('waits longer for one that says that it is coming', async () => {
      const { a, b, clock } = await stage(slots(1));
      await a.ask(1);
      await b.ask(1);
      await a.tell();
      await b.tell({ isWaiting: true, isDue: true });
      clock.ms = 900;
      expect(await a.ask(1)).toMatchObject({ granted: 0, retryMs: 100 });
    });

    test('saves room up for a costly task only while it is starved, if that takes releases', async () => {
      const { a, b, c } = await stage(slots(10));
      await a.ask(5);
      await b.ask(1, { cost: 8 });
      expect(await c.ask(1)).toMatchObject({ granted: 1 });
      await b.ask(1, { cost: 8, isStarved: true });
      expect(await c.ask(1)).toMatchObject({ granted: 0 });
    });

    test('keeps the place of a task at all of its buckets, once they have refused it in turn', async () => {
      const { a, b, c } = await stage(slots(1));
      await a.ask(1, { key: 'y' });
      await b.send(
        [{ key: 'x' }, { key: 'y' }],
        [{ buckets: [0, 1], costs: [1, 1], count: 1, isStarved: true, starvedMs: 300 }],
      );
      expect(await c.ask(1, { key: 'x' })).toMatchObject({ granted: 0 });
    });

    test('saves no room for a waiter whose longer window is what holds it', async () => {
      const { a, b } = await stage(rate(10, 200));
      await a.spend(500, 30);
      await b.ask(10, { windows: [...rate(10, 200).windows, ...rate(30, 60_000).windows], spent: [1, 500, 30] });
      expect(await a.ask(10)).toMatchObject({ granted: 10 });
    });

    test('does not shut a bucket that spaces its starts for a task whose turn elsewhere is far off', async () => {
      const { a, b } = await stage(rate(1, 3000));
      const spaced = { key: 'all', ...rate(1000), spacingMs: 20 };
      await a.send(
        [{ key: 'hot', spent: [1, 2000, 1] }, spaced],
        [{ buckets: [0, 1], costs: [1, 1], count: 1, isStarved: true, starvedMs: 9000 }],
      );
      expect(await b.ask(1, spaced)).toMatchObject({ granted: 1 });
    });

    test('calls waiters for a process that drains under a limit of 0', async () => {
      const { a, b } = await stage(slots(1));
      await a.ask(1);
      await b.ask(1);
      expect(await a.tell(slots(0))).toMatchObject({ called: ['b'] });
    });

    test('does not take a request that has outlived its record for a loss of data', async () => {
      const { a, b } = await stage(slots(1));
      expect(await a.send([], [], { serial: 8, acknowledged: 7, acknowledgedUntil: START })).toMatchObject({
        outcome: 'late',
      });
      expect(await b.ask(1)).toMatchObject({ granted: 1 });
    });

    test('grants nothing for as long as a process goes on restoring', async () => {
      const { a, b } = await stage(slots(1));
      await a.send([], [], { isRestoring: true });
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: LEASE_MS / 2 });
    });

    test('gives spare room only while nobody waits, and at most an eighth of what is free', async () => {
      const { a, b } = await stage(rate(81));
      expect(await a.ask(1, { spare: 50 })).toMatchObject({ granted: 1, spare: 10 });
      expect(await b.ask(100, { spare: 50 })).toMatchObject({ granted: 70, spare: -1, called: ['a'] });
    });

    test('calls spare room back when a debt has taken it', async () => {
      const { a, b } = await stage(rate(81));
      await a.ask(1, { spare: 50 });
      expect([(await b.spend(0, 70)).called, (await b.spend(0, 1)).called]).toEqual([[], ['a']]);
    });

    test('pauses a key or all of them, never for less than before, and tells everyone', async () => {
      const { a, b } = await stage(rate(10));
      expect((await a.pause('x', 500)).news).toMatchObject([
        { news: { type: 'pause', key: 'x', ms: 500, sender: 'a' } },
      ]);
      await a.pause('x', 100);
      const waitAt = async (key: string) => Math.round((await b.ask(1, { key })).waitMs ?? 0);
      expect([await waitAt('x'), await waitAt('y')]).toEqual([500, 0]);
      await a.pause('', 300);
      await a.pause('x');
      expect([await waitAt('x'), await waitAt('y')]).toEqual([0, 300]);
      await a.pause('', 200);
      expect(await waitAt('x')).toBe(300);
      await a.pause('');
      expect([await waitAt('x'), await waitAt('y')]).toEqual([0, 0]);
    });

    test('grants nothing for one lease once a process finds that it has lost data', async () => {
      const { a, b, clock } = await stage(slots(1));
      const lost = await a.send([{ claim: 1 }], [], { serial: 8, acknowledged: 7, acknowledgedUntil: START + 1 });
      expect(lost).toMatchObject({ outcome: 'lost', news: [{ news: { type: 'lost' } }] });
      expect(await b.ask(1)).toMatchObject({ granted: 0, waitMs: LEASE_MS });
      clock.ms = LEASE_MS;
      expect(await b.ask(1)).toMatchObject({ granted: 1 });
    });
  });
}
