import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { describe, test } from 'vitest';
import { CAPABILITIES, CASE_NAMES, runCase } from '../../../../apps/e2e/contract/index.js';
import * as fyflow from './source.ts';
import { Wire, type WireOptions, wiredManager } from './wire.ts';

const libraryUrl = pathToFileURL(createRequire(import.meta.url).resolve('fyflow-scheduler')).href;

const DEATHS = { exit: 'The worker exited', throw: 'thrown from a timer', reject: 'left unhandled' };

/** A wire that the real event loop drives. */
function connect(options: WireOptions, events): Wire {
  const load = async (url: string, isModule: boolean) => {
    const Worker: any = await fyflow.importWorker(url, isModule);
    return class extends Worker {
      die(how: string) {
        wire.die(new Error(DEATHS[how]));
      }
    } as any;
  };
  const wire = new Wire(options, load, events);
  wire.onActivity = () => setImmediate(() => wire.deliver() && wire.onActivity());
  return wire;
}

// What the simulation proves holds for real threads only as far as its threads behave like them.
describe.each([
  ['with shared memory', { sharesMemory: true, canPoll: true }],
  ['with messages only', { sharesMemory: false, canPoll: false }],
])("the contract, on the simulation's threads %s", (_, options) => {
  const WorkerManager = wiredManager((events) => connect(options, events));
  // These threads share the host's event loop, so code that never yields would stop both.
  const can = { ...CAPABILITIES.thread, killsBusyCode: false, sendsAhead: options.sharesMemory };
  const createPool = (url, poolOptions) => new WorkerManager(url, poolOptions);
  const createModulePool = (url, poolOptions) => WorkerManager.module(url, poolOptions);
  for (const name of CASE_NAMES)
    test(name, () => runCase(name, { fyflow, libraryUrl, can, createPool, createModulePool }));
});
