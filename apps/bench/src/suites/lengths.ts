// Two threads under limits that do not bind, on tasks of each length.
import { AT_ONCE } from '../drivers/driver.ts';
import { onThreads, type Setup } from '../drivers/fyflow.ts';
import { behindPLimit, behindPLimitPerKey, behindPQueue } from '../drivers/glue.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { busy, noops } from '../work/workloads.ts';
import { concurrencyOf, keyedConcurrency, PER_KEY, rateGroup, WIDE_WINDOW } from './setups.ts';
import { versus } from './versus.ts';

const LIMIT = 16;
const KEYS = 100;
const SHARE_OF_NO_GROUP = 0.85;

const concurrencyGroup = concurrencyOf(LIMIT);

/** Microseconds, tasks, and how many times the glue's rate we should reach. */
const LENGTHS = [
  [0, 50_000, 2],
  [10, 50_000, 2],
  [30, 30_000, 1.4],
  [100, 12_000, 1.1],
  [300, 4000, 1],
  [1000, 1500, 0.95],
  [10_000, 150, 0.95],
] as const;

export const lengths: Suite = {
  name: 'lengths',
  rows: LENGTHS.flatMap(([microseconds, count, ratio]): Row[] => {
    const length = `${microseconds} µs`;
    const work = microseconds === 0 ? noops(count) : busy(count, `tasks of ${length}`, () => microseconds / 1000);
    const under = (setup: Setup) => onThreads('run', setup);
    const share = (kind: string, setup: Setup): Row =>
      versus(`${length}, ${kind} beside no group`, work, under(setup), [onThreads('run')], SHARE_OF_NO_GROUP);
    return [
      share('concurrency', concurrencyGroup),
      share('rate', rateGroup),
      share('keys', keyedConcurrency(KEYS)),
      versus(`${length}, concurrency beside the glue`, work, under(concurrencyGroup), behindPLimit(LIMIT), ratio),
      versus(`${length}, rate beside the glue`, work, under(rateGroup), behindPQueue(WIDE_WINDOW), ratio),
      versus(
        `${length}, keys beside the glue`,
        work,
        under(keyedConcurrency(KEYS)),
        behindPLimitPerKey(KEYS, PER_KEY, AT_ONCE),
        ratio,
      ),
    ];
  }),
};
