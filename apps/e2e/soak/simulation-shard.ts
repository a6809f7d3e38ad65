import { parentPort, workerData } from 'node:worker_threads';
import { HISTORIES } from '../../../packages/fyflow-scheduler/test/simulation/history.ts';
import {
  floodedHistory,
  replicatedHistory,
  unevenHistory,
} from '../../../packages/fyflow-scheduler/test/simulation/replicas/history.ts';
import { playReplicas } from '../../../packages/fyflow-scheduler/test/simulation/replicas/play.ts';
import { simulate } from '../../../packages/fyflow-scheduler/test/simulation/simulate.ts';
import * as TREES from '../../../packages/fyflow-scheduler/test/simulation/trees/history.ts';
import { playTrees } from '../../../packages/fyflow-scheduler/test/simulation/trees/play.ts';

const { kind, count, seed } = workerData;
if (kind in HISTORIES) await simulate(HISTORIES[kind], count, seed);
else if (kind in TREES) await simulate({ ...TREES }[kind], count, seed, playTrees);
else await simulate({ floodedHistory, replicatedHistory, unevenHistory }[kind], count, seed, playReplicas);
parentPort.postMessage(count);
