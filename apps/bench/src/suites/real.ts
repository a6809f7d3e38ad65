import { bareThreads } from '../drivers/bare-threads.ts';
import { onThreads } from '../drivers/fyflow.ts';
import { threadPeers } from '../drivers/thread-peers.ts';
import type { Suite } from '../harness/suite.ts';
import { throughput, throughputs } from '../measures/throughput.ts';
import { nodeModules } from '../work/workloads.ts';

/** A job that nothing is tuned to, and so without a target. */
export const real: Suite = {
  name: 'real',
  rows: [
    {
      name: 'parse and hash node_modules',
      ours: throughput(nodeModules, onThreads('run')),
      rivals: throughputs(nodeModules, threadPeers),
      beside: [throughput(nodeModules, bareThreads)],
    },
  ],
};
