import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Connection } from '../drivers/bullmq.ts';
import { fyflowOn, type SharedLimit, type SharedLimiter } from '../drivers/shared-limiters.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';
import { counted } from '../work/workloads.ts';
import { judgeStarts } from './rate.ts';
import { startRedis } from './redis-server.ts';

const PROCESSES = 3;
const WARM_UP_MS = 1000;
const BACKLOG_MS = 5500;

export interface ReplicaSetting {
  limiter: SharedLimiter;
  limit: SharedLimit;
  callers: number;
  connection: Connection;
  keepsTimes: boolean;
}

interface Reading {
  count: number;
  at: number;
  times: number[];
}

/** The same in every process of a machine. */
export const machineMs = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Starts the processes and their callers. Returns a way to read how far they have got. */
async function startReplicas(setting: Omit<ReplicaSetting, 'connection'>) {
  const connection = await startRedis();
  const execArgv = process.execArgv.filter((flag) => flag.startsWith('--cpu-prof'));
  const replicas = Array.from({ length: PROCESSES }, () =>
    fork(compiled('shared-replica.js'), [JSON.stringify({ ...setting, connection })], { execArgv }),
  );
  for (const replica of replicas) {
    replica.on('exit', () => assert.fail('a process has ended'));
    // Before Redis goes, or it would report that.
    process.prependListener('exit', () => replica.disconnect());
  }
  await Promise.all(replicas.map((replica) => once(replica, 'message')));
  for (const replica of replicas) replica.send('start');
  const read = () =>
    Promise.all(
      replicas.map(async (replica): Promise<Reading> => replica.send('read') && (await once(replica, 'message'))[0]),
    );
  return { connection, read };
}

const nameOf = (limiter: SharedLimiter, callers: number): string => `${limiter}, ${counted(callers)} callers`;

/** Starts a second in all processes together, under a limit that does not bind, between these two seconds of their run. */
export const sharedThroughput = (
  limit: SharedLimit,
  limiter: SharedLimiter,
  callers: number,
  [from, to]: readonly [number, number],
): Contestant => ({
  work: `a wide ${limit.kind}${limit.keys ? ` for each of ${counted(limit.keys)} keys` : ''}, from ${from} to ${to} s`,
  name: nameOf(limiter, callers),
  unit: 'tasks/s',
  async measure() {
    const { read } = await startReplicas({ limiter, limit, callers, keepsTimes: false });
    const before = await setTimeout(1000 * from).then(read);
    const after = await setTimeout(1000 * (to - from)).then(read);
    const rates = after.map(({ count, at }, index) => {
      const first = before[index] as Reading;
      return (1000 * (count - first.count)) / (at - first.at);
    });
    return { value: rates.reduce((sum, rate) => sum + rate) };
  },
});

/** The share of the allowed rate that their backlogs use, by the clock readings of the tasks. */
export const sharedRateUsed = (limit: number, limiter: SharedLimiter): Contestant => ({
  work: `${counted(limit)} starts a second, shared`,
  name: limiter,
  unit: '% of the rate',
  isSteady: true,
  async measure() {
    const { read } = await startReplicas({
      limiter,
      limit: { kind: 'rate', limit },
      callers: Math.max(64, limit),
      keepsTimes: true,
    });
    const readings = await setTimeout(BACKLOG_MS).then(read);
    return judgeStarts(Float64Array.from(readings.flatMap(({ times }) => times)).sort(), limit, BACKLOG_MS);
  },
});

/** All that Redis counts, the commands inside scripts included, for each process. */
export const commandsWhileWaiting: Contestant = {
  work: '100,000 tasks waiting in each process',
  name: 'fyflow',
  unit: 'commands/s',
  isSteady: true,
  async measure() {
    const { Redis } = await import('ioredis');
    const limit: SharedLimit = { kind: 'rate', limit: 1, windowMs: 3_600_000 };
    const { connection, read } = await startReplicas({ limiter: 'fyflow', limit, callers: 100_000, keepsTimes: false });
    const client = new Redis(connection);
    const commands = async () => Number(/total_commands_processed:(\d+)/.exec(await client.info('stats'))?.[1]);
    await read().then(() => setTimeout(WARM_UP_MS));
    const before = await commands();
    const after = await setTimeout(BACKLOG_MS).then(commands);
    assert.equal(
      (await read()).reduce((sum, { count }) => sum + count, 0),
      1,
    );
    return { value: (1000 * (after - before - 1)) / BACKLOG_MS / PROCESSES };
  },
};

const WIDE: SharedLimit = { kind: 'rate', limit: 1000 };
const TRIES = 50;

async function twoStores() {
  const { Redis } = await import('ioredis');
  const connection = await startRedis();
  const client = new Redis(connection);
  const [a, b] = await Promise.all([fyflowOn(client, WIDE), fyflowOn(new Redis(connection), WIDE)]);
  await Promise.all([a, b].map(({ run }) => run(() => {}, undefined)));
  await setTimeout(100);
  return { a, b, client };
}

export const roundTripsWhenIdle: Contestant = {
  work: 'one task on an idle limit',
  name: 'fyflow',
  unit: 'round trips',
  isSteady: true,
  async measure() {
    const { a, client } = await twoStores();
    const { sendCommand } = client;
    let [sent, beforeStarts] = [0, 0];
    client.sendCommand = (...args) => ++sent && sendCommand.apply(client, args);
    for (let n = 0; n < TRIES; n++) {
      sent = 0;
      await a.run(() => (beforeStarts += sent), undefined);
      await setTimeout(10);
    }
    return { value: beforeStarts / TRIES };
  },
};

export const slowestPause: Contestant = {
  work: `the slowest of ${TRIES} pauses to reach another client`,
  name: 'fyflow',
  unit: 'ms',
  async measure() {
    const { a, b } = await twoStores();
    const group = a.group as import('fyflow-scheduler').RateLimitGroup;
    const until = (isOpen: boolean) =>
      new Promise<void>((resolve) => {
        const end = b.group.subscribe(() => b.group.canRun() === isOpen && resolve(end()));
      });
    let value = 0;
    for (let n = 0; n < TRIES; n++) {
      const start = performance.now();
      await Promise.all([until(false), group.pause(60_000)]);
      value = Math.max(value, performance.now() - start);
      await Promise.all([until(true), group.resume()]);
    }
    return { value };
  },
};
