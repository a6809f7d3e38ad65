// The adaptive limits on a virtual clock, at the scale of real services.
import type { LimiterOptions } from 'fyflow-scheduler';
import { MEAN_TOKENS, QuotaServer, type QuotaSetting, type Usage } from '../work/quota-server.ts';
import { inVirtualTime, randomNumbers, sleep } from '../work/virtual-time.ts';

export interface VirtualSetting extends QuotaSetting {
  /** Replies take from a tenth of this to all of it. A refusal takes `travelMs` each way. */
  replyMs: number;
  travelMs: number;
  /** The options of each limiter, beside `adaptive`. */
  clients?: () => LimiterOptions[];
}

/** Through `limit.fetch`, with a stand-in for the network. */
export function virtualUsage(setting: VirtualSetting, seed = 1): Promise<Usage> {
  const { calls, replyMs, travelMs, clients = () => [{}] } = setting;
  const random = randomNumbers(seed);
  const server = new QuotaServer(setting);
  const network: typeof fetch = async (_url, init) => {
    await sleep(travelMs * (1 + random() / 2));
    const { isRefused, headers } = server.judge(Date.now(), String(init?.body).length);
    await sleep(travelMs + (isRefused ? 0 : replyMs * (0.1 + 0.9 * random())));
    return { status: isRefused ? 429 : 200, headers: new Headers(headers) } as Response;
  };
  return import('fyflow-scheduler').then(({ createLimiter }) =>
    inVirtualTime(async () => {
      const real = globalThis.fetch;
      globalThis.fetch = network;
      const limiters = clients().map((options) => createLimiter({ adaptive: true, ...options }));
      globalThis.fetch = real;
      let left = calls;
      const caller = async (send: typeof fetch): Promise<void> => {
        while (left-- > 0) {
          const body = 'x'.repeat(MEAN_TOKENS * (0.75 + random() / 2));
          const { status } = await send('https://api.example/', { method: 'POST', body });
          if (status !== 200) throw new Error('A call was lost');
        }
      };
      const callers = 100 + 2 * setting.limit * Math.ceil(replyMs / setting.windowMs);
      await Promise.all(limiters.flatMap((limit) => Array.from({ length: callers }, () => caller(limit.fetch))));
      return server.usage;
    }),
  );
}

export interface ServiceSetting {
  /** How many calls it serves at full speed, for each stretch of time. Beyond that, all of them slow down. */
  capacities: number[];
  stretchMs: number;
  runMs: number;
  /** How many times longer the longest calls take than the shortest. */
  spread: number;
  /** With 1 it gets as much done when it is overloaded, and with more it gets less done. */
  steepness: number;
}

export interface ServiceUsage {
  done: number;
  /** The mean, as a multiple of that with no load. */
  latency: number;
}

/** A backlog of calls through one limiter. */
export function virtualService(
  setting: ServiceSetting,
  options: { concurrency?: number; adaptive?: boolean },
): Promise<ServiceUsage> {
  const { capacities, stretchMs, runMs, spread, steepness } = setting;
  const random = randomNumbers(1);
  return import('fyflow-scheduler').then(({ createLimiter }) =>
    inVirtualTime(async () => {
      const limit = createLimiter(options);
      const start = Date.now();
      const capacity = (): number | undefined => capacities[Math.floor((Date.now() - start) / stretchMs)];
      let [running, done, slowness] = [0, 0, 0];
      const call = async (): Promise<void> => {
        const factor = Math.max(1, ++running / (capacity() ?? Infinity)) ** steepness;
        await sleep(runMs * spread ** (random() - 0.5) * factor);
        running--;
        if (capacity() === undefined) return;
        done++;
        slowness += factor;
      };
      await Promise.all(
        Array.from({ length: 512 }, async () => {
          while (capacity() !== undefined) await limit(call);
        }),
      );
      return { done, latency: slowness / done };
    }),
  );
}
