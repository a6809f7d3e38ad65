import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Library, Producer } from '../drivers/bullmq.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';
import { startRedis } from './redis-server.ts';

export interface Load {
  tasks: number;
  slots: number;
  waitMs: number;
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
