import { inline, onThreads } from '../drivers/fyflow.ts';
import { pQueue } from '../drivers/inline-peers.ts';
import { threadPeers } from '../drivers/thread-peers.ts';
import type { Suite } from '../harness/suite.ts';
import { counted, instants, noops } from '../work/workloads.ts';
import { keyedRate } from './setups.ts';
import { versus } from './versus.ts';

/** The floor that no change may fall through. `threads` and `inline` aim higher. */
export const basics: Suite = {
  name: 'basics',
  isDefault: true,
  rows: [
    versus('threads, addTasks', noops(50_000), onThreads('addTasks'), threadPeers, 3),
    versus('threads, run', noops(50_000), onThreads('run'), threadPeers, 3),
    versus('inline, addTask', instants(200_000), inline('addTask'), [pQueue], 2),
    ...[10, 100_000].map((keys) =>
      versus(
        `keyed rate, ${counted(keys)} keys`,
        instants(200_000),
        inline('addTask', keyedRate(keys)),
        [inline('addTask')],
        0.5,
      ),
    ),
  ],
};
