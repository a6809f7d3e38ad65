import { parentPort, workerData } from 'node:worker_threads';
import { HISTORIES } from '../../../packages/fyflow-scheduler/test/simulation/history.ts';
import {
  floodedHistory,
  replicatedHistory,
  unevenHistory,
} from '../../../packages/fyflow-scheduler/test/simulation/replicas/history.ts';
import { playReplicas } from '../../../packages/fyflow-scheduler/test/simulation/replicas/play.ts';
import { simulate } from '../../../packages/fyflow-scheduler/test/simulation/simulate.ts';

const { kind, count, seed } = workerData;
await (kind in HISTORIES
  ? simulate(HISTORIES[kind], count, seed)
  : simulate({ floodedHistory, replicatedHistory, unevenHistory }[kind], count, seed, playReplicas));
parentPort.postMessage(count);
