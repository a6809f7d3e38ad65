import { setPropagator } from '@fyflow/core/worker';
import { context, propagation, ROOT_CONTEXT } from '@opentelemetry/api';

/**
 * Lets traces cross into and out of this thread. Call it in a worker's file, and in a process that only gives tasks to a cluster.
 *
 * @example
 * propagateTraces();
 */
export function propagateTraces(): void {
  setPropagator({
    inject() {
      const carrier = {};
      propagation.inject(context.active(), carrier);
      return carrier;
    },
    extract: (carrier, work) => context.with(propagation.extract(ROOT_CONTEXT, carrier), work),
  });
}
