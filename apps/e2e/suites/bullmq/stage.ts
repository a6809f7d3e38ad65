import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { connect, serve } from '@fyflow/bullmq';
import { Queue } from 'bullmq';
import { execaNode } from 'execa';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { RedisServer } from '../../support/redis.ts';

/** Waits for something that Redis or another process is about to make true. */
export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { timeout: 60_000, interval: 20 });
}

export const range = (length: number) => Array.from({ length }, (_, n) => n);

/** A number from Redis's `INFO`. */
export async function infoOf(client: Redis, name: string): Promise<number> {
  return Number(new RegExp(`^${name}:(.*)`, 'm').exec(await client.info())[1]);
}

/** Starts a program of this folder, which is killed when the test ends. */
export function startProgram(file: string, settings: object) {
  const program = execaNode(fileURLToPath(new URL(file, import.meta.url)), [JSON.stringify(settings)], {
    reject: false,
    nodeOptions: [],
    stderr: 'inherit',
  });
  const kill = async () => {
    program.kill('SIGKILL');
    await program;
  };
  onTestFinished(kill);
  return { next: () => program.getOneMessage(), kill, pid: program.pid, exit: program.then(() => {}) };
}

export const pool = (run, options = {}) => WorkerManager.inline(run, { maxConcurrentTasks: 1, ...options });

/** Tasks that run until the test lets them end, or their signal aborts. */
export function gate() {
  const started = [];
  const aborted = [];
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  async function run(payload, { signal }) {
    started.push(payload);
    await new Promise((resolve, reject) => {
      opened.then(resolve);
      signal.addEventListener('abort', () => {
        aborted.push(payload);
        reject(signal.reason);
      });
    });
    return payload;
  }
  return { started, aborted, open, run };
}

/** Nodes and a cluster handle in this process, under a prefix of their own, until the test ends. */
export function stageOn(redis: RedisServer, shared = {}) {
  const link = { connection: redis.connection, prefix: randomUUID(), ...shared };
  const errors: Error[] = [];

  function handle(options = {}) {
    const cluster = connect({ ...link, ...options });
    onTestFinished(() => cluster.close());
    return cluster;
  }

  async function startNode(pools, { groups = {}, ...options } = {}) {
    const scheduler = new FyflowScheduler(pools, groups);
    const node = await serve(scheduler, { ...link, onError: (error) => errors.push(error), ...options });
    onTestFinished(async () => {
      await node.close({ drain: false });
      await scheduler.shutdown({ drain: false });
    });
    return { node, scheduler };
  }

  /** BullMQ's own view of a pool's queue. */
  function queueOf(name: string) {
    const queue = new Queue(name, { connection: link.connection, prefix: link.prefix });
    onTestFinished(() => queue.close());
    return queue;
  }

  /** A connection of the test's own. */
  function admin() {
    const client = new Redis(redis.connection).on('error', () => {});
    onTestFinished(() => client.disconnect());
    return client;
  }

  return { link, errors, admin, cluster: handle(), handle, startNode, queueOf };
}

/** One Redis for a file of tests. */
export function sharedRedis() {
  let redis: RedisServer;
  beforeAll(async () => {
    redis = await RedisServer.start();
  });
  afterAll(() => redis.remove());
  return (shared = {}) => stageOn(redis, shared);
}
