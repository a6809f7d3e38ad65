import type { Numbered } from '../work/jobs.ts';
import type { Driver } from './driver.ts';

/** A library set to start at most `limit` tasks in any `windowMs`. */
export type RateDriver = (limit: number, windowMs: number) => Driver;

export const pQueueStrict: RateDriver = (intervalCap, interval) => ({
  name: 'p-queue, strict',
  async open(job) {
    const { default: PQueue } = await import('p-queue');
    const queue = new PQueue({ intervalCap, interval, strict: true });
    return { run: (payload) => queue.add(() => job(payload)) };
  },
});

export const pThrottleStrict: RateDriver = (limit, interval) => ({
  name: 'p-throttle, strict',
  async open(job) {
    const { default: pThrottle } = await import('p-throttle');
    return { run: pThrottle({ limit, interval, strict: true })(job as (payload: Numbered) => Promise<Numbered>) };
  },
});

const bottleneck = (setting: string, options: import('bottleneck').default.ConstructorOptions): Driver => ({
  name: `bottleneck, ${setting}`,
  async open(job) {
    const { default: Bottleneck } = await import('bottleneck');
    const limiter = new Bottleneck(options);
    return { run: (payload) => limiter.schedule(async () => job(payload)) };
  },
});

export const bottleneckSpaced: RateDriver = (limit, windowMs) => bottleneck('minTime', { minTime: windowMs / limit });

export const bottleneckReservoir: RateDriver = (limit, windowMs) =>
  bottleneck('reservoir', { reservoir: limit, reservoirRefreshAmount: limit, reservoirRefreshInterval: windowMs });
