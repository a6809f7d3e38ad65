import { inline } from '../drivers/fyflow.ts';
import { fastq, henrygdQueue, pLimit, pMap, pMapIterable, pQueue } from '../drivers/inline-peers.ts';
import type { Suite } from '../harness/suite.ts';
import { heapGrowth, heapPerTask } from '../measures/heap.ts';
import { longestStall } from '../measures/stall.ts';
import { instants } from '../work/workloads.ts';
import { versus } from './versus.ts';

const pMaps = (ordered: boolean) => [pMap, pMapIterable(ordered), pMapIterable(ordered, 1024)];

export const inlineSuite: Suite = {
  name: 'inline',
  rows: [
    versus('addTask', instants(200_000), inline('addTask'), [pQueue], 2.2),
    versus('run against p-limit', instants(200_000), inline('run'), [pLimit], 2, [henrygdQueue]),
    versus('run against fastq', instants(200_000), inline('run'), [fastq], 1.5),
    versus('map, ordered', instants(500_000), inline('map'), pMaps(true), 1),
    versus('map, unordered', instants(500_000), inline('unordered map'), pMaps(false), 1),
    ...(['addTask', 'run'] as const).map((call) => ({
      name: `heap a queued task, ${call}`,
      ours: heapPerTask(200_000, inline(call)),
      beside: [pQueue, pLimit, fastq, henrygdQueue].map((peer) => heapPerTask(200_000, peer)),
      target: { atMost: call === 'run' ? 350 : 500 },
    })),
    {
      name: 'heap a queued task, run with an option',
      ours: heapPerTask(200_000, inline('run', { label: 'timeoutMs', task: () => ({ timeoutMs: 60_000 }) })),
    },
    {
      name: 'heap growth of a long map',
      ours: heapGrowth(10_000_000, inline('map')),
      beside: [heapGrowth(10_000_000, pMapIterable(true))],
      // Flat: a leak of one byte an item would be nine times this.
      target: { atMost: 1_000_000 },
    },
    ...(['addTask', 'run', 'map'] as const).map((call) => ({
      name: `longest stall, ${call}`,
      ours: longestStall(instants(1_000_000), inline(call)),
      beside: [longestStall(instants(1_000_000), call === 'map' ? pMap : pLimit)],
      target: { atMost: 10 },
    })),
  ],
};
