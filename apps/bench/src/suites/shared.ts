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

const EARLY = [1, 3] as const;
/** Two whole rounds of renewals, once every key has been seen a few times. */
const STEADY = [6, 16] as const;

/** The peers' rates are flat from the start, and they gain nothing from a backlog. */
function wide(kind: SharedLimit['kind'], keys: number | undefined, ratio: number): Row[] {
  const limit = { kind, limit: WIDE, keys };
  const [best, bottleneck] = PEERS[kind] as [SharedLimiter, SharedLimiter];
  const rivals = [FEW, 1024].map((callers) => sharedThroughput(limit, best, callers, EARLY));
  if (!keys) rivals.push(sharedThroughput(limit, bottleneck, FEW, EARLY));
  const row = (name: string, callers: number, span: readonly [number, number]): Row => ({
    name: `${kind}${keys ? `, ${counted(keys)} keys` : ''}, ${name}`,
    ours: sharedThroughput(limit, 'fyflow', callers, span),
    rivals,
    target: { ratio },
  });
  const span = keys ? STEADY : EARLY;
  const rows = [row(`${FEW} callers`, FEW, span), row('a backlog', BACKLOG, span)];
  return keys ? [...rows, row(`${FEW} callers, at first`, FEW, EARLY)] : rows;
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
