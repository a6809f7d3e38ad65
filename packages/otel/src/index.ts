import type { FyflowScheduler } from '@fyflow/core';
import { checkOptions, checkThat } from '@fyflow/core/support';
import { observeAttempts } from '@fyflow/core/trace';
import { context, type MeterProvider, metrics, type TracerProvider, trace } from '@opentelemetry/api';
import { observeScheduler, timeAttempts } from './metrics.ts';
import { takeName } from './names.ts';
import { startSpan } from './spans.ts';
import { propagateTraces } from './worker.ts';

export { propagateTraces };

/** The options of `instrument`. */
export interface InstrumentOptions {
  /** Tells this scheduler from the others of the process. One that is in use gets a number. Default `default`. */
  name?: string;
  /** Default: the global one. */
  tracerProvider?: TracerProvider;
  /** Default: the global one, which has to be set by then. */
  meterProvider?: MeterProvider;
}

const SCOPE = '@fyflow/otel';

const providerOf = <Provider>(what: string, method: string): ((name: string, value: unknown) => Provider) =>
  checkThat(what, (value) => typeof (value as Record<string, unknown>)[method] === 'function');

/**
 * Makes a span for each attempt, under its submitter's, and exports the scheduler's metrics. Returns the function that ends this.
 *
 * @example
 * instrument(scheduler);
 */
export function instrument(scheduler: FyflowScheduler, options?: InstrumentOptions): () => void {
  const {
    name = 'default',
    tracerProvider = trace,
    meterProvider = metrics,
  } = checkOptions<InstrumentOptions>('instrument', options, {
    name: checkThat('text that is not empty', (value) => typeof value === 'string' && value !== ''),
    tracerProvider: providerOf('a TracerProvider', 'getTracer'),
    meterProvider: providerOf('a MeterProvider', 'getMeter'),
  });
  const tracer = tracerProvider.getTracer(SCOPE);
  const meter = meterProvider.getMeter(SCOPE);
  const stopSpans = observeAttempts(scheduler, {
    capture() {
      const active = context.active();
      return (work) => context.with(active, work);
    },
    onAttempt(start) {
      const span = startSpan(tracer, owner, start);
      const record = time(start);
      return {
        enter: span.enter,
        end(outcome, error) {
          span.enter(() => record(outcome, error));
          span.end(outcome, error);
        },
      };
    },
  });
  const [ownName, freeName] = takeName(meterProvider === metrics ? metrics.getMeterProvider() : meterProvider, name);
  const owner = { 'fyflow.scheduler.name': ownName };
  const time = timeAttempts(meter, owner);
  const stops = [stopSpans, observeScheduler(meter, owner, scheduler), freeName];
  propagateTraces();
  return () => {
    for (const stop of stops.splice(0)) stop();
  };
}
