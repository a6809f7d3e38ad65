import { addAndWait, addBulk, clusterMap, clusterRun } from '../drivers/bullmq.ts';
import type { Suite } from '../harness/suite.ts';
import { throughRedis } from '../measures/through-redis.ts';

const NO_OPS = { tasks: 10_000, slots: 64, waitMs: 0 };
const WAITS = { tasks: 1200, slots: 8, waitMs: 20 };

const map = throughRedis(NO_OPS, 'fyflow map', clusterMap());
const oneNode = throughRedis(WAITS, 'fyflow map, one node', clusterMap());

export const bullmq: Suite = {
  name: 'bullmq',
  rows: [
    {
      name: 'beside bare BullMQ, no-ops',
      ours: map,
      rivals: [throughRedis(NO_OPS, 'bullmq, addBulk and one listener', addBulk(false))],
      beside: [throughRedis(NO_OPS, 'fyflow run', clusterRun)],
      target: { ratio: 0.85 },
    },
    {
      name: 'beside BullMQ with priorities and ids, no-ops',
      ours: throughRedis(NO_OPS, 'fyflow map, with priorities', clusterMap(1)),
      rivals: [throughRedis(NO_OPS, 'bullmq, addBulk with priorities and ids', addBulk(true))],
      target: { ratio: 0.95 },
    },
    {
      name: 'beside bare BullMQ, waits',
      ours: oneNode,
      rivals: [throughRedis(WAITS, 'bullmq, addBulk and one listener', addBulk(false))],
      target: { ratio: 0.9 },
    },
    {
      name: 'map beside a loop of add and waitUntilFinished',
      ours: map,
      rivals: [throughRedis(NO_OPS, 'bullmq, add and wait for each', addAndWait(false))],
      beside: [throughRedis(NO_OPS, 'bullmq, add each and wait for all', addAndWait(true))],
      target: { ratio: 2 },
    },
    {
      name: 'three nodes beside one',
      ours: throughRedis(WAITS, 'fyflow map, three nodes', clusterMap(), 3),
      rivals: [oneNode],
      target: { ratio: 2.7 },
    },
  ],
};
