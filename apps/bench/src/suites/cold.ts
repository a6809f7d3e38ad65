// Two threads as a script first meets them, before the compiler has seen much.
import type { Driver } from '../drivers/driver.ts';
import { onThreads } from '../drivers/fyflow.ts';
import { behindPLimit } from '../drivers/glue.ts';
import { deepPeers, threadPeers } from '../drivers/thread-peers.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { coldThroughput } from '../measures/throughput.ts';
import { busy, nestedObjects, noops, oneAtATime, type Workload } from '../work/workloads.ts';
import { concurrencyOf } from './setups.ts';

const TASKS = 50_000;
const LIMIT = 16;
const run = onThreads('run');
const limited = onThreads('run', concurrencyOf(LIMIT));
const lasting = (microseconds: number) => busy(TASKS, `tasks of ${microseconds} µs`, () => microseconds / 1000);

const row = (name: string, work: Workload, ours: Driver, rivals: Driver[], ratio: number): Row => ({
  name: `cold: ${name}`,
  ours: coldThroughput(work, ours),
  rivals: rivals.map((rival) => coldThroughput(work, rival)),
  target: { ratio },
});

export const cold: Suite = {
  name: 'cold',
  rows: [
    row('no-op, run', noops(TASKS), run, threadPeers, 4.5),
    row('no-op, addTask', noops(TASKS), onThreads('addTask'), threadPeers, 4),
    row('no-op, addTasks', noops(TASKS), onThreads('addTasks'), threadPeers, 4),
    row('no-op, map', noops(TASKS), onThreads('map'), threadPeers, 4),
    row('10 µs of work', lasting(10), run, threadPeers, 2.2),
    row('100 µs of work', lasting(100), run, deepPeers, 1.25),
    row('1 kB objects', nestedObjects(20_000), run, deepPeers, 1.3),
    row('no-op under a limit', noops(TASKS), limited, behindPLimit(LIMIT), 2),
    row('10 µs under a limit', lasting(10), limited, behindPLimit(LIMIT), 2),
    row('30 µs under a limit', lasting(30), limited, behindPLimit(LIMIT), 1.4),
    row('one at a time', oneAtATime(10_000), run, threadPeers, 2),
  ],
};
