import { parentPort, workerData } from 'node:worker_threads';
import { HISTORIES } from '../../../packages/fyflow-scheduler/test/simulation/history.ts';
import { simulate } from '../../../packages/fyflow-scheduler/test/simulation/simulate.ts';

const { kind, count, seed } = workerData;
await simulate(HISTORIES[kind], count, seed);
parentPort.postMessage(count);
