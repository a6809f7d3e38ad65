import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Connection, Library, Producer } from '../drivers/bullmq.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';

export interface Load {
  tasks: number;
  slots: number;
  waitMs: number;
}

/** On a free loopback port until this process ends. It writes nothing, so that no disk is measured. */
async function startRedis(): Promise<Connection> {
  const host = '127.0.0.1';
  const port = await (await import('get-port')).default({ host });
  const args = ['--bind', host, '--port', String(port), '--save', '', '--dbfilename', `unused-${port}.rdb`];
  const server = spawn(process.env.FYFLOW_REDIS ?? 'redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill('SIGKILL'));
  let log = '';
  await new Promise<void>((resolve, reject) => {
    server.on('exit', () => reject(new Error(`redis-server ended: ${log}`)));
    server.stdout.on('data', (text) => {
      log += text;
      if (log.includes('Ready to accept connections')) resolve();
    });
  });
  return { host, port };
}

async function startNodeProcess(setting: string): Promise<void> {
  const node = fork(compiled('redis-node.js'), [setting], { execArgv: [] });
  // Before Redis goes, or the node would report that.
  process.prependListener('exit', () => node.kill('SIGKILL'));
  await once(node, 'message');
}

/** Tasks a second from the first call to the last result. The producer, Redis and each node are separate processes. */
export function throughRedis(load: Load, name: string, producer: Producer, nodes = 1): Contestant {
  const { tasks, slots, waitMs } = load;
  const library: Library = name.startsWith('fyflow') ? 'fyflow' : 'bullmq';
  return {
    work: `${tasks.toLocaleString('en')} ${waitMs ? `waits of ${waitMs} ms` : 'no-ops'}, ${slots} a node`,
    name,
    unit: 'tasks/s',
    async measure() {
      const connection = await startRedis();
      const setting = JSON.stringify({ library, connection, slots, waitMs });
      await Promise.all(Array.from({ length: nodes }, () => startNodeProcess(setting)));
      const runAll = await producer(connection);
      const numbers = Array.from({ length: tasks }, (_, n) => n);
      await runAll(numbers.slice(0, tasks / 10));
      const began = performance.now();
      const results = await runAll(numbers);
      const seconds = (performance.now() - began) / 1000;
      assert.deepEqual(
        results,
        numbers.map((n) => n + 1),
      );
      return { value: tasks / seconds };
    },
  };
}
