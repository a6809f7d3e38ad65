import { messageOf } from '@fyflow/core/support';
import type { AttemptStart, ObservedAttempt } from '@fyflow/core/trace';
import { type Attributes, context, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api';

/** Less is only the way through the scheduler. */
const LEAST_WAIT_MS = 1;

/** The `error.type` of the conventions. */
export function typeOf(error: unknown): string {
  if (!(error instanceof Error)) return '_OTHER';
  return error.name === 'Error' ? error.constructor.name : error.name;
}

/** Only attributes with few values, so that metrics can have them too. */
export function kindOf(owner: Attributes, { task, fn }: AttemptStart): Attributes {
  return { ...owner, 'fyflow.pool.name': task.workerType, ...(fn !== undefined && { 'fyflow.function.name': fn }) };
}

/** Under the span that is active, which is the submitter's. */
export function startSpan(tracer: Tracer, owner: Attributes, start: AttemptStart): Required<ObservedAttempt> {
  const { task, fn, attempt, workerId, waitMs, waitedFor } = start;
  const span = tracer.startSpan(`run ${task.workerType}${fn === undefined ? '' : `.${fn}`}`, {
    attributes: {
      ...kindOf(owner, start),
      'fyflow.task.id': task.id,
      'fyflow.task.attempt': attempt,
      'fyflow.task.limit_key': task.limitKey,
      'fyflow.worker.id': workerId,
      'fyflow.wait.duration': waitMs / 1000,
      'fyflow.wait.reason': waitedFor ? 'group' : waitMs >= LEAST_WAIT_MS ? 'pool' : 'none',
      'fyflow.wait.group': waitedFor?.group,
      'fyflow.wait.key': waitedFor?.key,
    },
  });
  const inside = trace.setSpan(context.active(), span);
  return {
    enter: (work) => context.with(inside, work),
    end(outcome, error) {
      span.setAttribute('fyflow.attempt.outcome', outcome);
      if (outcome !== 'done') span.setAttribute('error.type', typeOf(error));
      // A cancel is what its caller wanted.
      if (outcome === 'failed' || (outcome === 'interrupted' && task.state !== 'cancelled')) {
        span.recordException(error instanceof Error ? error : messageOf(error));
        span.setStatus({ code: SpanStatusCode.ERROR, message: messageOf(error) });
      }
      span.end();
    },
  };
}
