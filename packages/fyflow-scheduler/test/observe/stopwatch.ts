import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { WorkerManager } from 'fyflow-scheduler';
import { onTestFinished } from 'vitest';
import { schedulerOf } from '../support/harness.ts';

/** A clock that only the test moves, and a scheduler whose pools `work` and `other` take as long as their payload says. */
export function onStopwatch(poolOptions = {}) {
  const clock = { ms: 1000 };
  // Not a spy, which would keep a record of each call.
  performance.now = () => clock.ms;
  onTestFinished(() => {
    Reflect.deleteProperty(performance, 'now');
  });
  const take = (ms: number) => {
    clock.ms += ms;
  };
  const pools = { work: WorkerManager.inline(take, poolOptions), other: WorkerManager.inline(take) };
  return { clock, scheduler: schedulerOf(pools) };
}

function* upTo(end: number) {
  for (let n = 0; n < end; n++) yield n;
}

/** The bytes that 200,000 runs of different lengths leave behind, after 20,000 to warm up. */
export async function bytesKeptByRuns(scheduler): Promise<number> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  async function bytesAfter(length: number) {
    for await (const _ of scheduler.map('work', upTo(length)));
    await new Promise(setImmediate);
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  }
  const before = await bytesAfter(20_000);
  return (await bytesAfter(200_000)) - before;
}
