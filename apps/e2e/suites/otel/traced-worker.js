import { propagateTraces } from '@fyflow/otel/worker';
import { tracer } from './sdk.js';

propagateTraces();

/** Makes a span, and says where that hangs. */
export async function inner() {
  await undefined;
  const span = tracer.startSpan('inner');
  span.end();
  return { traceId: span.spanContext().traceId, parentId: span.parentSpanContext?.spanId };
}

export async function* values() {
  for (let n = 0; n < 30; n++) yield inner();
}

export function parent(_, context) {
  context.spawnTask({ workerType: 'work', fn: 'spawned' });
  return context.run('work', null, { fn: 'inner' });
}

export const spawned = (_, { meta }) => meta;
