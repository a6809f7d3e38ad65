import { expect, test } from 'vitest';
import { crowd } from './history.ts';
import { play } from './play.ts';

// Streams that happen to keep in step, which chance comes up with about once in 10,000 histories.

const group = (kind: string, limit: number, more = {}) => ({
  kind,
  limit,
  windowsMs: [20],
  hold: 'run',
  minSpacingMs: 0,
  ...more,
});
const pool = (kind: string, maxThreads: number, maxConcurrentTasks: number, groups = 0) => ({
  kind,
  maxThreads,
  maxConcurrentTasks,
  groups,
});
/** `groups` has a bit for each group that the task needs. */
const task = (inPool: number, groups: number, cost = 1, keys = ['a']) => ({ pool: inPool, groups, cost, keys });
const stream = (each, takes: number, more = {}) => ({ ...each, takes, width: 2, ...more });

test.each([
  {
    name: 'one that has the same groups takes its keys',
    groups: [group('keyedRate', 2), group('keyedConcurrent', 1)],
    pools: [pool('inline', 1, 1)],
    streams: [stream(task(0, 3, 1, ['a', 'b']), 3), stream(task(0, 0), 3)],
    latecomers: [task(0, 3, 2)],
  },
  {
    name: 'permits are held behind a run that blocks',
    groups: [group('concurrent', 4), group('keyedRate', 1)],
    pools: [pool('messages', 1, 2, 1)],
    streams: [stream(task(0, 0), 90, { blocks: true }), stream(task(0, 2), 3, { blocks: true })],
    latecomers: [task(0, 2, 4, ['a', 'b'])],
  },
  {
    name: 'its thread is blocked whenever it has its group',
    groups: [group('concurrent', 1)],
    pools: [pool('shared memory', 1, 3), pool('inline', 1, 1)],
    streams: [stream(task(1, 1), 3), stream(task(0, 0), 90, { blocks: true }), stream(task(0, 0), 3, { blocks: true })],
    latecomers: [task(0, 1)],
  },
  {
    name: 'it is taken back for an idle thread each time',
    groups: [group('concurrent', 3)],
    pools: [pool('inline', 1, 2), pool('shared memory', 3, 3)],
    streams: [stream(task(1, 0), 3, { blocks: true }), stream(task(0, 1), 90), stream(task(1, 1), 90)],
    latecomers: [task(1, 1, 3)],
  },
  {
    name: 'the others are starved too',
    groups: [group('concurrent', 2), group('concurrent', 2)],
    pools: [pool('inline', 2, 1), pool('inline', 1, 1)],
    streams: [stream(task(0, 3), 90), stream(task(1, 1), 11), stream(task(0, 0), 3)],
    latecomers: [task(0, 2), task(0, 2, 2)],
  },
  {
    name: 'another scheduler is always asked first',
    groups: [group('concurrent', 4), group('concurrent', 1)],
    pools: [pool('messages', 1, 2), pool('inline', 1, 1)],
    isSplit: true,
    streams: [stream(task(0, 3), 3, { width: 4 }), stream(task(0, 1, 2), 3, { blocks: true })],
    latecomers: [task(1, 1, 2)],
  },
  {
    name: 'the room that is kept for it stops all with its groups',
    groups: [group('concurrent', 3), group('keyedConcurrent', 1)],
    pools: [pool('inline', 2, 1, 1)],
    streams: [stream(task(0, 2), 90), stream(task(0, 3, 1, ['b']), 3), stream(task(0, 0), 90)],
    latecomers: [task(0, 2, 4, ['b']), task(0, 2, 4, ['a', 'b']), task(0, 2, 4, ['c'])],
  },
  {
    name: "others wait for its group and for a blocked thread's slots, from another scheduler",
    groups: [group('concurrent', 2)],
    pools: [pool('inline', 1, 1), pool('inline', 1, 1), pool('shared memory', 1, 3)],
    isSplit: true,
    streams: [
      stream(task(2, 1), 3, { blocks: true }),
      stream(task(2, 0), 5, { blocks: true, width: 4 }),
      stream(task(2, 0), 3, { blocks: false, width: 4 }),
      stream(task(0, 0), 90),
    ],
    latecomers: [task(0, 1, 2), task(0, 0)],
  },
  {
    name: 'each task blocks its thread for just long enough to have it taken back',
    groups: [group('concurrent', 1), group('concurrent', 4)],
    pools: [pool('shared memory', 1, 3, 2)],
    streams: [stream(task(0, 0), 11, { blocks: true, width: 4 }), stream(task(0, 1), 3)],
    latecomers: [task(0, 1)],
  },
])('a task is not starved when $name', async (setting) => {
  await expect(play(crowd(setting), new Set())).resolves.toBeUndefined();
});

test('a child is woken when a costly task of a higher priority comes to wait beside it', async () => {
  const child = { ...task(0, 1), attempts: [{ takes: 1 }] };
  const tasks = [
    { ...task(0, 0), attempts: [{ takes: 'its children', children: 60, child }] },
    { ...task(0, 0, 2), isExtra: true },
    { ...task(0, 1, 2), priority: 1, isExtra: true },
  ];
  const steps = [
    ...tasks.flatMap((each) => [
      { do: 'submit', task: each, copies: 1 },
      { do: 'wait', ms: 1 },
    ]),
    { do: 'wait', ms: 10_000 },
  ];
  const groups = [group('keyedConcurrent', 1), group('keyedConcurrent', 2)];
  const setting = { groups, pools: [pool('inline', 1, 2, 2)], isHeard: true, isMended: true, listeners: [] };
  await expect(play({ ...setting, steps: steps.map((step) => ({ step })) }, new Set())).resolves.toBeUndefined();
});
