import { bareThreads } from '../drivers/bare-threads.ts';
import { onThreads } from '../drivers/fyflow.ts';
import { deepPeers, threadPeers } from '../drivers/thread-peers.ts';
import type { Suite } from '../harness/suite.ts';
import { idlePool } from '../measures/idle-cpu.ts';
import { firstResult, importTime } from '../measures/start-up.ts';
import { buffers, busy, nestedObjects, noops, oneAtATime, tree } from '../work/workloads.ts';
import { concurrencyGroup, rateGroup } from './setups.ts';
import { versus } from './versus.ts';

const run = onThreads('run');

// An odd stride, or a pool that deals tasks out in turn would give every long one to the same thread.
const skewed = busy(20_000, 'tasks of 10 µs, 20 of them 100 ms', (n) => (n % 997 === 500 ? 100 : 0.01));

export const threads: Suite = {
  name: 'threads',
  rows: [
    ...(['addTask', 'addTasks', 'run', 'map'] as const).map((call) =>
      versus(`no-op, ${call}`, noops(50_000), onThreads(call), threadPeers, 5),
    ),
    versus('no-op, ten times as many', noops(500_000), run, deepPeers, 5),
    versus(
      '10 µs of work',
      busy(40_000, 'tasks of 10 µs', () => 0.01),
      run,
      threadPeers,
      2,
    ),
    versus(
      '100 µs of work',
      busy(15_000, 'tasks of 100 µs', () => 0.1),
      run,
      threadPeers,
      1.25,
    ),
    versus(
      '1 ms of work',
      busy(2000, 'tasks of 1 ms', () => 1),
      run,
      [bareThreads],
      0.95,
      threadPeers,
    ),
    versus(
      '50 ms of work',
      busy(40, 'tasks of 50 ms', () => 50),
      run,
      [bareThreads],
      0.95,
      threadPeers,
    ),
    versus('skewed mix', skewed, run, [bareThreads], 0.95, threadPeers),
    versus('one at a time', oneAtATime(10_000), run, threadPeers, 2),
    versus('1 kB objects', nestedObjects(10_000), run, threadPeers, 1.3),
    versus('1 MB copied', buffers(1000, 'copied'), run, threadPeers, 1),
    versus('1 MB transferred', buffers(4000, 'transferred'), run, threadPeers, 0.8),
    versus('1 MB transferred, 100 µs of work', buffers(4000, 'transferred', 0.1), run, threadPeers, 1),
    versus('under a concurrency group', noops(50_000), onThreads('run', concurrencyGroup), threadPeers, 1),
    versus('under a rate group', noops(50_000), onThreads('run', rateGroup), threadPeers, 1),
    versus('spawned tree', tree(100_000), onThreads('addTask', { spawns: true }), threadPeers, 2),
    { name: 'import', ours: importTime('fyflow-scheduler'), rivals: [importTime('piscina')], target: { ratio: 1 } },
    { name: 'first result', ours: firstResult(run), rivals: threadPeers.map(firstResult), target: { ratio: 1 } },
    { name: 'idle pool', ours: idlePool(run), target: { atMost: 0.5 } },
  ],
};
