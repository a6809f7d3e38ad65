import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { ownRedis, type RedisServer } from '../../support/redis.ts';
import { readRepositoryFile } from '../../support/snippets.ts';
import { serve } from '../recipes/support.ts';

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });

export const forgetfulRedis = () => ownRedis(['--save', '']);

/** Started with the command that a page gives. */
export async function documentedRedis(page: string) {
  const server = await ownRedis(/^redis-server (.+)$/m.exec(readRepositoryFile(page))[1].split(' '));
  return { server, url: `redis://127.0.0.1:${server.connection.port}` };
}

/** A way to a server on which all that it answers comes so much later. */
export async function slowWay({ host, port }, ms: number) {
  const proxy = createServer((near) => {
    const far = connect(port, host);
    near.pipe(far);
    far.on('data', (chunk) => setTimeout(() => near.write(chunk), ms));
    for (const socket of [near, far]) socket.on('error', () => {}).on('close', () => [near.destroy(), far.destroy()]);
  });
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(0, host), 'listening');
  return { host, port: (proxy.address() as AddressInfo).port };
}

/**
 * A server that counts what arrives, and a way to start replicas that call it. A request with `holdMs` is answered that
 * much later, and one with `refuse` gets a 429 the first time.
 */
export async function stageOn(redis: RedisServer, usual) {
  const arrivals: { at: number; name: string; key: string; cost: number; open: number; isRefused: boolean }[] = [];
  const open = new Set<string>();
  const origin = await serve((request, response) => {
    const { name, key, cost = 1, holdMs = 0, refuse } = Object.fromEntries(new URL(request.url, origin).searchParams);
    const id = `${name} ${arrivals.length}`;
    const isRefused = Boolean(refuse) && !arrivals.some((each) => each.isRefused);
    arrivals.push({ at: performance.now(), name, key, cost: Number(cost), open: open.add(id).size, isRefused });
    const answer = () => {
      open.delete(id);
      response.writeHead(isRefused ? 429 : 200, isRefused ? { 'retry-after': refuse } : {}).end();
    };
    const timer = setTimeout(answer, Number(holdMs));
    response.on('close', () => {
      clearTimeout(timer);
      open.delete(id);
    });
  });

  async function startReplica(name: string, own = {}) {
    const setting = JSON.stringify({ name, origin, connection: redis.connection, ...usual, ...own });
    const child = fork(new URL('./replica-program.js', import.meta.url), [setting], { execArgv: [] });
    const exited = once(child, 'exit');
    const kill = () => child.kill('SIGKILL') && exited;
    onTestFinished(async () => void (await kill()));
    const errors: string[] = [];
    const answers = [];
    const answer = () => new Promise<string[]>((resolve) => answers.push(resolve));
    child.on('message', ({ call, failures, error }: any) => (error ? errors.push(error) : answers[call](failures)));
    await answer();
    return {
      child,
      errors,
      kill,
      /** Resolves to the messages of those that failed. */
      run(count: number, options = {}) {
        child.send({ call: answers.length, count, ...options });
        return answer();
      },
      close: () => child.send({}) && exited,
    };
  }

  const from = (name: string) => arrivals.filter((each) => each.name === name);
  const startThree = (own = {}) => Promise.all(['a', 'b', 'c'].map((name) => startReplica(name, own)));
  return { arrivals, open, from, startReplica, startThree };
}
