// Three processes and one Redis.
import type { SharedLimit, SharedLimiter } from '../drivers/shared-limiters.ts';
import type { Row, Suite } from '../harness/suite.ts';
import {
  commandsWhileWaiting,
  roundTripsWhenIdle,
  sharedRateUsed,
  sharedThroughput,
  slowestPause,
} from '../measures/shared.ts';
import { counted } from '../work/workloads.ts';

const WIDE = 100_000_000;
const BACKLOG = 100_000;
const FEW = 64;

const PEERS: Record<SharedLimit['kind'], SharedLimiter[]> = {
  rate: ['rate-limiter-flexible', 'bottleneck'],
  concurrency: ['redis-semaphore', 'bottleneck'],
};

/** The peers send a command for each caller at once, so they are given no more callers than they gain from. */
function wide(kind: SharedLimit['kind'], keys: number | undefined, ratio: number): Row[] {
  const limit = { kind, limit: WIDE, keys };
  const [best, bottleneck] = PEERS[kind] as [SharedLimiter, SharedLimiter];
  const name = keys ? `${kind}, ${counted(keys)} keys` : kind;
  const few = sharedThroughput(limit, best, FEW);
  const rivals = [few, sharedThroughput(limit, best, 1024)];
  if (!keys) rivals.push(sharedThroughput(limit, bottleneck, FEW));
  return [
    { name: `${name}, a backlog`, ours: sharedThroughput(limit, 'fyflow', BACKLOG), rivals, target: { ratio } },
    {
      name: `${name}, ${FEW} callers`,
      ours: sharedThroughput(limit, 'fyflow', FEW),
      rivals: [few],
      target: { ratio: 1 },
    },
  ];
}

export const shared: Suite = {
  name: 'shared',
  rows: [
    ...wide('rate', undefined, 3),
    ...wide('concurrency', undefined, 3),
    ...wide('rate', 10_000, 1.5),
    ...wide('concurrency', 10_000, 1.5),
    ...[10, 100, 2000].map((limit) => ({
      name: `a backlog at ${counted(limit)} a second`,
      ours: sharedRateUsed(limit, 'fyflow'),
      beside: [sharedRateUsed(limit, 'bottleneck'), sharedRateUsed(limit, 'rate-limiter-flexible with its queue')],
      target: { atLeast: 95 },
    })),
    { name: 'one task on an idle limit', ours: roundTripsWhenIdle, target: { atMost: 1 } },
    { name: 'all waiting', ours: commandsWhileWaiting, target: { atMost: 10 } },
    { name: 'a pause', ours: slowestPause, target: { atMost: 100 } },
  ],
};
