import { describe, test } from 'vitest';
import { CAPABILITIES, CASE_NAMES, runCase } from '../../../apps/e2e/contract/index.js';
import { LIBRARY_URL } from '../../fyflow-scheduler/test/support/harness.ts';

const fyflow = await import(LIBRARY_URL);

describe.concurrent('the contract, in child processes', () => {
  const subject = {
    fyflow,
    libraryUrl: LIBRARY_URL,
    can: { ...CAPABILITIES.process, movesBuffers: true },
    createPool: (url, options) => new fyflow.WorkerManager(url, { ...options, isolation: 'process' }),
    createModulePool: (url, options) => fyflow.WorkerManager.module(url, { ...options, isolation: 'process' }),
  };
  for (const name of CASE_NAMES) test(name, () => runCase(name, subject));
});
