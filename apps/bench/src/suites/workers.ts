import { onModule, onThreads } from '../drivers/fyflow.ts';
import type { Suite } from '../harness/suite.ts';
import { behindSlowConsumer, recursion, streamed, transferredStream } from '../measures/workers.ts';
import { noops } from '../work/workloads.ts';
import { versus } from './versus.ts';

const work = noops(200_000);
const ofClass = [onThreads('run')];
const named = onModule('run', { label: 'a module, with fn', task: () => ({ fn: 'default' }) });
const pinned = onThreads('run', { label: 'affinity', task: ({ n }) => ({ affinity: `tenant-${n % 1000}` }) });

export const workers: Suite = {
  name: 'workers',
  rows: [
    versus('a module against a class', work, onModule('run', { label: 'a module' }), ofClass, 0.95),
    versus('the same with fn', work, named, ofClass, 0.95),
    versus('affinity over 1,000 keys', work, pinned, ofClass, 0.8),
    { name: 'a stream', ours: streamed(1_000_000), rivals: [transferredStream(1_000_000)], target: { ratio: 3 } },
    { name: 'heap growth behind a slow consumer', ours: behindSlowConsumer(1_000_000), target: { atMost: 2 ** 20 } },
    { name: 'recursion', ours: recursion(100_000), target: { atLeast: 50_000 } },
  ],
};
