// The Lua in a real server, on a clock that the test moves, beside the arithmetic of the local groups.
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SlidingLog } from '../../../../packages/limits/src/sliding-log.ts';
import { type Apply, backendContract, START } from '../../../../packages/limits/test/store/contract.ts';
import { MemoryBackend } from '../../../../packages/limits/test/store/memory-backend.ts';
import { RedisBackend } from '../../../../packages/redis/src/backend.ts';
import { EXCHANGE } from '../../../../packages/redis/src/lua/exchange.ts';
import { RedisServer, type Server } from '../../support/redis.ts';

/** Stands in for the server's clock, its expiry of keys, and its channels. */
const ON_TEST_CLOCK = `
local real, time = redis, tonumber(ARGV[3])
for _, key in ipairs(real.call('ZRANGEBYSCORE', 'ends', '-inf', ARGV[3])) do real.call('DEL', key) end
local function expire(key, ms) real.call('ZADD', 'ends', string.format('%.3f', time + ms - 1), key) end
local redis = {
  pcall = function(_, channel, text) real.call('RPUSH', 'news', channel, text) end,
  call = function(command, key, ...)
    if command == 'TIME' then return { math.floor(time / 1000), time % 1000 * 1000 } end
    if command == 'PEXPIRE' then return expire(key, ...) end
    if command ~= 'SET' then return real.call(command, key, ...) end
    expire(key, select(3, ...))
    return real.call('SET', key, (...))
  end,
}
${EXCHANGE}`;

const TERMS = {
  acknowledged: 0,
  keepMs: 100_000,
  leaseMs: 3000,
  graceMs: 250,
  limits: [{ name: 'limit', member: 1 }],
  pauses: [],
};

describe.each<Server>(['redis', 'valkey'])('%s', (program) => {
  let server: RedisServer;
  let client: Redis;
  let sha: string;
  beforeAll(async () => {
    server = await RedisServer.start(['--save', ''], program);
    client = new Redis(server.connection);
    sha = (await client.script('LOAD', ON_TEST_CLOCK)) as string;
  });
  afterAll(async () => {
    client.disconnect();
    await server.remove();
  });

  async function emptyBackend(): Promise<Apply> {
    await client.flushall();
    return async (request, now) => {
      const run = (_command, _script, keys, args) => client.evalsha(sha, keys.length, ...keys, ...args, now);
      const reply = await new RedisBackend({ namespace: '', run } as any, 'test').exchange(request);
      const sent = (await client.lpop('news', 1000)) ?? [];
      const news = sent.flatMap((text, at) =>
        at % 2 ? JSON.parse(text).map((each) => ({ to: sent[at - 1].split('news::')[1], news: each })) : [],
      );
      return { reply, news };
    };
  }

  backendContract(program, emptyBackend);

  test('answers random requests as the backend in memory does', async () => {
    const pick = fc.constantFrom;
    const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
    const rules = pick(
      { windows: [{ limit: 4, windowMs: 0 }] },
      { windows: [{ limit: 6, windowMs: 1000 }] },
      { windows: [{ limit: 40, windowMs: 500 }] },
      {
        windows: [
          { limit: 3, windowMs: 200 },
          { limit: 7.5, windowMs: 2000 },
        ],
      },
      { windows: [{ limit: 9, windowMs: 1000 }], spacingMs: 50 },
    );
    const report = fc.record({
      claim: pick(0, 0, 0, 1, 2.5),
      spends: maybe(fc.tuple(pick(0, 30, 700), pick(1, 2, 0.5))),
      refund: maybe(fc.tuple(pick(0, 100), pick(1, 0.25))),
      startedMsAgo: maybe(pick(0, 20)),
      isWaiting: maybe(pick(true)),
      isDue: pick(undefined, undefined, undefined, true),
      backlog: pick(undefined, undefined, 2, 30),
      spare: maybe(pick(3)),
    });
    const ask = fc.record({
      buckets: pick([0], [1], [0, 1], [1, 0]),
      cost: pick(1, 1, 0, 0.5, 3),
      count: pick(1, 2, 9),
      starved: pick(
        {},
        {},
        { isStarved: true },
        { isStarved: true, starvedMs: 301 },
        { isStarved: true, starvedMs: 2003 },
      ),
    });
    const step = fc.record({
      afterMs: pick(0, 2, 10, 90, 400, 1100),
      sender: pick('a', 'b', 'c'),
      reports: fc.tuple(report, report),
      asks: fc.array(ask, { maxLength: 2 }),
      pause: fc.option(fc.record({ key: pick('x', 'y'), ms: maybe(pick(60, 900)) }), { freq: 2 }),
      pauses: pick(false, false, false, true),
    });
    const rounded = (value) =>
      JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Math.round(each * 20) / 20 : each)));
    const inOrder = ({ reply, news }) =>
      rounded({ reply, news: news.map(({ to, news: { type, key } }) => `${to} ${type} ${key}`).sort() });
    let refusals = 0;
    const property = fc.asyncProperty(
      fc.tuple(rules, rules),
      fc.array(step, { minLength: 10, maxLength: 40 }),
      async (both, steps) => {
        const [apply, memory] = [await emptyBackend(), new MemoryBackend()];
        let [now, serial] = [START, 0];
        for (const { afterMs, sender, reports, asks, pause, pauses } of steps) {
          now += afterMs;
          serial++;
          const request = {
            ...TERMS,
            sender,
            serial,
            pauses: pause && pauses ? [{ ...pause, limit: 0, serial }] : [],
            buckets: reports.map(({ spends, refund, startedMsAgo, ...rest }, index) => {
              const { windows, spacingMs } = both[index] as any;
              const isRate = windows[0].windowMs > 0;
              const spent = isRate && spends ? [serial, ...spends] : undefined;
              const refunds = isRate && refund ? [now - refund[0], refund[1]] : undefined;
              return {
                ...rest,
                limit: 0,
                key: 'xy'[index],
                windows,
                spacingMs,
                spent,
                refunds,
                startedMsAgo: spacingMs && startedMsAgo,
              };
            }),
            asks: asks.map(({ cost, starved, ...rest }) => ({
              ...rest,
              ...starved,
              costs: rest.buckets.map(() => cost),
            })),
          } as any;
          const expected = inOrder(memory.apply(structuredClone(request), now));
          expect(inOrder(await apply(request, now))).toEqual(expected);
          refusals += expected.reply.refusals.length;
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
    expect(refusals).toBeGreaterThan(1000);
  });

  test('keeps a long log small, and for that opens a window no sooner, and at most 4% later', async () => {
    const apply = await emptyBackend();
    const windows = [{ limit: 4000, windowMs: 60_000 }];
    const exact = new SlidingLog(windows);
    const send = (serial: number, now: number, rest, asks = []) =>
      apply({ ...TERMS, sender: 'a', serial, buckets: [{ limit: 0, key: '', windows, claim: 0, ...rest }], asks }, now);
    let [now, serial] = [START, 0];
    while (serial < 4000) {
      now += 1 + ((serial * 7919) % 25);
      exact.record(now, 1, now);
      await send(++serial, now, { spent: [serial, 0, 1] });
    }
    expect(await client.strlen('test:{limits}:limit')).toBeLessThan(6000);
    for (const cost of [1, 10, 500, 2000, 3990, 4000]) {
      const { reply } = await send(++serial, now, {}, [{ buckets: [0], costs: [cost], count: 1 }]);
      const lateMs = (reply as any).refusals[0].waitMs - exact.waitMs(cost, now);
      expect(lateMs).toBeGreaterThanOrEqual(0);
      expect(lateMs).toBeLessThan(0.04 * 60_000);
    }
  });
});
