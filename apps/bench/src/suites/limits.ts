import { inline } from '../drivers/fyflow.ts';
import { pQueuePerKey } from '../drivers/inline-peers.ts';
import {
  bottleneckReservoir,
  bottleneckSpaced,
  pQueueStrict,
  pThrottleStrict,
  type RateDriver,
} from '../drivers/rate-peers.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { allBlocked } from '../measures/idle-cpu.ts';
import { rateUsed } from '../measures/rate.ts';
import { throughput } from '../measures/throughput.ts';
import { counted, instants } from '../work/workloads.ts';
import { keyedConcurrency, PER_KEY } from './setups.ts';
import { versus } from './versus.ts';

const limited: RateDriver = (limit, windowMs) =>
  inline('run', { groups: ({ RateLimitGroup }) => ({ rate: new RateLimitGroup([{ limit, windowMs }]) }) });

const ratePeers = [bottleneckSpaced, bottleneckReservoir, pQueueStrict, pThrottleStrict];

function keyedRows(keys: number): Row[] {
  const ours = inline('run', keyedConcurrency(keys));
  const name = `keyed concurrency, ${counted(keys)} keys`;
  return [
    versus(name, instants(200_000), ours, [inline('run')], 0.5, [pQueuePerKey(keys, PER_KEY)]),
    {
      name: `${name}, a million`,
      ours: throughput(instants(1_000_000), ours),
      rivals: [throughput(instants(200_000), ours)],
      // Five times the tasks in at most seven times as long.
      target: { ratio: 5 / 7 },
    },
  ];
}

export const limits: Suite = {
  name: 'limits',
  isDefault: true,
  rows: [
    ...[10, 1000, 50_000].map((limit) => ({
      name: `${counted(limit)} starts a second`,
      ours: rateUsed(limit, limited),
      beside: ratePeers.map((peer) => rateUsed(limit, peer)),
      target: { atLeast: 98 },
    })),
    ...[10, 1000, 200_000].flatMap(keyedRows),
    {
      name: 'CPU while rate-blocked',
      ours: allBlocked(100_000, limited),
      beside: [bottleneckSpaced, pQueueStrict, pThrottleStrict].map((peer) => allBlocked(100_000, peer)),
      target: { atMost: 1 },
    },
  ],
};
