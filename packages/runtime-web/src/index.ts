import type { WorkerPool } from '@fyflow/core';
import { bindRuntime, checkConfig, ThreadWrapper, type WorkerManagerConstructor } from '@fyflow/core/host';
import { WEB_CHECKS, type WebFactoryOptions } from './options.ts';
import { WebConnection } from './web-connection.ts';
import { BOOTSTRAPPED, FactorySource } from './worker-source.ts';

export { expose } from './worker.ts';
export { ThreadWrapper, type WebFactoryOptions };

/** A pool of workers, by what its tasks take and give. */
export type WorkerManager<Payload = any, Result = any> = WorkerPool<Payload, Result>;

/** A pool of workers, inline or on Web Workers. */
export const WorkerManager: WorkerManagerConstructor<object, WebFactoryOptions> = /* @__PURE__ */ bindRuntime<
  object,
  WebFactoryOptions
>({
  checks: WEB_CHECKS,
  cores: () => navigator.hardwareConcurrency,
  launcher(given, settings) {
    checkConfig(settings.config);
    const url = typeof given === 'string' ? given : undefined;
    const source = typeof given === 'string' ? BOOTSTRAPPED : new FactorySource(given, settings.exposeTimeoutMs);
    return (spec, events) => new ThreadWrapper((_, link) => new WebConnection(source, link), url, spec, events);
  },
});
