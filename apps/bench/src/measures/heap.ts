import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import type { Driver } from '../drivers/driver.ts';
import type { Contestant } from '../harness/suite.ts';
import { jobs, type Numbered } from '../work/jobs.ts';
import { counted, numbered } from '../work/workloads.ts';
import { checkNumbers } from './throughput.ts';

/** Typed arrays count too, although V8 keeps their contents outside the heap. */
export function liveBytes(): number {
  assert(globalThis.gc, 'needs --expose-gc');
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What a waiting task and its promise hold, the payload aside. */
export const heapPerTask = (count: number, driver: Driver): Contestant => ({
  work: `heap a task, ${counted(count)} queued`,
  name: driver.name,
  unit: 'B',
  async measure() {
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    const pool = await driver.open((payload) => held.then(() => jobs.noop(payload)));
    const payloads = numbered(count);
    const promises = new Array<Promise<Numbered>>(count);
    const before = liveBytes();
    for (const payload of payloads) promises[payload.n] = pool.run(payload);
    await setImmediate();
    const value = (liveBytes() - before) / count;
    release();
    checkNumbers(pool, await Promise.all(promises), payloads.length);
    return { value };
  },
});

/** How far the live heap ever rises above where it stood after the first tenth of an ordered stream. */
export const heapGrowth = (count: number, driver: Driver): Contestant => ({
  work: `heap growth over ${counted(count)} items`,
  name: driver.name,
  unit: 'B',
  async measure() {
    const { stream } = await driver.open(jobs.instant);
    assert(stream, `${driver.name} has no stream`);
    function* source() {
      for (let n = 0; n < count; n++) yield { n };
    }
    const readings = [];
    let seen = 0;
    for await (const { n } of stream(source())) {
      assert.equal(n, seen++);
      if (seen % (count / 10) === 0) readings.push(liveBytes());
    }
    assert.equal(seen, count);
    return { value: Math.max(...readings) - (readings[0] as number) };
  },
});
